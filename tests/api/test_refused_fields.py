"""A refusal of one field names it, in the same way over both APIs."""

import pytest

from tests.api.rest.calls import move
from tests.support.api_table import Refused, Table

SIDE = {"name": "Us", "stakes": "All", "members": [{"actorId": "ANN"}]}
TRAIT = {"name": "Grit", "kind": "IDEAL", "dice": "d6"}


@pytest.fixture(scope="module")
def table(service):
    return Table(service, "Ann", "Bob")


@pytest.mark.parametrize(
    ("name", "fields", "path"),
    [
        ("open_conflict", {"title": "T", "sides": [SIDE, {**SIDE, "members": []}]}, "sides[1].members"),
        (
            "open_conflict",
            {"title": "T", "sides": [SIDE, {"name": "Them", "members": SIDE["members"]}]},
            "sides[1].stakes",
        ),
        ("open_scene", {"title": "T", "stakes": {}}, "goal"),
        ("open_scene", {"title": "T", "stakes": {"stackId": "stack_0"}}, "stakes.stackId"),
        ("open_scene", {"title": "T", "stakes": {"pressure": "SOME"}}, "stakes.pressure"),
        ("open_scene", {"title": "T", "tilte": "T"}, "tilte"),
        ("add_obstacle", {"name": "O", "traits": [TRAIT, {**TRAIT, "name": "grit"}]}, "traits[1].name"),
        ("add_obstacle", {"name": "O", "traits": [{**TRAIT, "dice": "lots"}]}, "traits[0].dice"),
        ("add_player", {"name": "\u200b \u3164\u2800"}, "name"),
        ("adjust_effort", {"actorId": "ANN", "delta": -7}, "delta"),
        ("deal", {}, None),
    ],
)
def test_a_refusal_names_its_field(table, name, fields, path):
    def with_ids(value):
        if isinstance(value, dict):
            return {key: with_ids(inner) for key, inner in value.items()}
        return (
            [*map(with_ids, value)]
            if isinstance(value, list)
            else table.seats[0].id
            if value == "ANN"
            else value
        )

    with pytest.raises(Refused) as refused:
        getattr(table.dealer, name)(**with_ids(fields))
    assert refused.value.errors[0].extensions.get("field") == path
    assert move(table.dealer, name.replace("_", "-"), with_ids(fields)).json()["field"] == path
