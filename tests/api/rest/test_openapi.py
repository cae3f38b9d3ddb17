import re
from pathlib import Path

import jsonschema_rs
import pytest
import schemathesis
from graphql import get_named_type

from stakehouse.rules.base.refusals import Code
from stakehouse.rules.state.events import Kind
from tests.support.api_table import http, schema_of


@pytest.fixture
def document(service):
    return http.get(f"{service.url}/openapi.json").json()


def test_the_committed_document_is_the_one_served(service):
    committed = (Path(__file__).parents[3] / "schema/openapi.json").read_text(encoding="utf-8")
    is_current = committed == http.get(f"{service.url}/openapi.json").text  # Too long for pytest to compare.
    assert is_current, "Run scripts/schema."


def test_it_is_valid_openapi_3_1(document):
    assert document["openapi"] == "3.1.0"
    schemathesis.openapi.from_dict(document).validate()
    for schema in document["components"]["schemas"].values():
        jsonschema_rs.meta.validate(schema)
    named = set(re.findall(r"#/components/(\w+)/(\w+)", str(document)))
    assert [name for kind, name in named if name not in document["components"][kind]] == []


def test_event_kinds_and_error_codes_are_published(document):
    schemas = document["components"]["schemas"]
    assert set(schemas["EventKind"]["enum"]) == set(Kind)
    assert set(schemas["ErrorCode"]["enum"]) == set(schemas["Code"]["enum"]) == set(Code)
    assert schemas["MoveEvent"]["properties"]["kind"]["type"] == "string"


def test_an_inputs_default_is_told_in_its_description_alone(document):
    schemas = document["components"]["schemas"]
    inputs = {name: schema["properties"] for name, schema in schemas.items() if name.endswith("Input")}
    assert [name for name, fields in inputs.items() if any("default" in f for f in fields.values())] == []
    assert inputs["StakesInput"]["pressure"]["description"].endswith(' By default `"NORMAL"`.')
    assert inputs["BuyInInput"]["acceptDeath"]["description"].endswith(" By default `false`.")


def test_every_mutation_has_a_route_with_the_same_fields(document, service):
    posts = {
        item["post"]["operationId"]: item["post"] for item in document["paths"].values() if "post" in item
    }
    for name, mutation in schema_of(service.url).mutation_type.fields.items():
        body = posts[name]["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        fields = get_named_type(mutation.args["input"].type).fields.keys()
        outside = {"sessionId", "idempotencyKey", "expectedVersion"}
        assert document["components"]["schemas"][body]["properties"].keys() == fields - outside
