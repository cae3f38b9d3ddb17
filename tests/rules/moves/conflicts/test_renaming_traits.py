import pytest

from tests.support.conflicts import open_conflict
from tests.support.rules_table import Table

GRIT, ROPE = ({"name": name, "kind": "IDEAL", "dice": "d6"} for name in ("Grit", "Rope"))


@pytest.fixture
def table():
    """Ann has rolled in Grit, and may roll in more."""
    table = Table("Ann", "Bob", exchangeRule="TABLE_DECIDES")
    ann, bob = table.seats
    ann.update_sheet(traits=[ROPE, GRIT])
    open_conflict(table.dealer, [ann], [bob])
    ann.roll_in(trait="Grit")
    return table


@pytest.mark.parametrize(
    "traits",
    [[ROPE, {**GRIT, "name": "Nerve"}], [{**GRIT, "name": "Nerve", "dice": "d8", "formerName": "grit"}]],
)
def test_a_renamed_trait_stays_rolled_in(table, traits):
    table.dealer.update_sheet(actorId=table.seats[0].id, traits=traits)
    with table.refuses("ALREADY_ROLLED_IN"):
        table.seats[0].roll_in(trait="Nerve")


def test_a_new_trait_in_a_rolled_ones_place_is_not(table):
    table.dealer.update_sheet(
        actorId=table.seats[0].id, traits=[ROPE, {**GRIT, "name": "Nerve", "dice": "d8"}]
    )
    assert table.seats[0].roll_in(trait="Nerve").events[0].dice[0].sides == 8
