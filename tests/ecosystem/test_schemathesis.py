"""Requests generated from each API's own schema, made with the dealer's token at a table in play."""

import re
from contextlib import suppress

import pytest
import requests
import schemathesis
from graphql import StringValueNode, Visitor, introspection_from_schema, parse, print_ast, visit
from graphql.language import REMOVE
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.api_table import ALL, Table, schema_of

CONFORMING = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def connection():
    with requests.Session() as session:
        session.trust_env = False
        yield session


def table_in_play(service):
    """A table, and a real id for each kind of field that takes one."""
    table = Table(service, "Ann")
    scene = table.stake(4, selection=ALL).session.scene
    ann = table.seats[0].id
    return table, {"sessionId": table.id, "actorId": ann, "playerId": ann, "stackId": scene.stackId}


def for_cases(strategy, count, test):
    quick = settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    seed(1)(quick(given(strategy)(test)))()


def test_rest_answers_conform_to_the_openapi_document(service, connection):
    schema = schemathesis.openapi.from_dict(connection.get(f"{service.url}/openapi.json").json())
    accepted = set()

    def fuzz(operation):
        table, ids = table_in_play(service)

        def send(case):
            case.query.pop("token", None)
            if case.meta.generation.mode is GenerationMode.POSITIVE:  # Let it through to the rules.
                case.headers.pop("If-Match", None)
                if isinstance(case.body, dict):
                    case.body |= {name: ids[name] for name in ids.keys() & case.body.keys()}
            response = case.call(service.url, session=connection, headers=table.dealer.headers)
            case.validate_response(response, checks=CONFORMING)
            if response.status_code < 300:
                accepted.add(operation.label)

        # Generating is most of this test's work, so what would be replaced is not generated.
        known = {"headers": table.dealer.headers}
        if "{id}" in operation.path:
            known["path_parameters"] = {"id": table.id}
        for_cases(operation.as_strategy(GenerationMode.POSITIVE, **known), 5, send)
        with suppress(Unsatisfiable):  # Some routes take nothing that could be wrong.
            for_cases(operation.as_strategy(GenerationMode.NEGATIVE, **known), 3, send)

    for result in schema.get_all_operations():
        if not result.ok().path.endswith("/stream"):  # These never end.
            fuzz(result.ok())
    assert len(accepted) >= 25, "Too few requests got as far as the rules."


class AtTheTable(Visitor):
    """Gives a generated query real ids, and drops the fields that would only get it refused at the door."""

    def __init__(self, ids):
        super().__init__()
        self.ids = {**ids, "id": ids["sessionId"]}

    def enter_object_field(self, node, *_):
        name = node.name.value
        if name in ("expectedVersion", "idempotencyKey"):
            return REMOVE
        return (
            type(node)(name=node.name, value=StringValueNode(value=self.ids[name]))
            if name in self.ids
            else None
        )

    enter_argument = enter_object_field


def test_no_generated_graphql_operation_meets_an_internal_error(service, connection):
    schema = schemathesis.graphql.from_dict(introspection_from_schema(schema_of(service.url)))
    accepted = set()

    def fuzz(operation):
        table, ids = table_in_play(service)

        def send(case):
            case.body = print_ast(visit(parse(case.body), AtTheTable(ids)))
            response = case.call(f"{service.url}/graphql", session=connection, headers=table.dealer.headers)
            assert response.status_code < 500
            errors = response.json().get("errors", [])
            for error in errors:
                assert error["extensions"]["code"] != "INTERNAL_ERROR", service.printed()
                # How the executor reports a value that does not fit its type.
                assert not ("path" in error and re.search("cannot represent", error["message"]))
            if not errors:
                accepted.add(operation.label)

        for_cases(operation.as_strategy(), 5, send)

    for result in schema.get_all_operations():
        fuzz(result.ok())
    assert len(accepted) >= 15, "Too few operations got as far as the rules."
