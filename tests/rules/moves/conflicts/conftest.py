import pytest

from tests.rules.moves.conflicts.fighters import Fighter
from tests.support.conflicts import open_conflict, played


@pytest.fixture
def ann(table):
    return Fighter(table, table.seats[0].id)


@pytest.fixture
def bob(table):
    return Fighter(table, table.seats[1].id)


@pytest.fixture
def river(table):
    return Fighter.obstacle(table, "The river")


@pytest.fixture
def duel(dealer, ann, bob, river):
    """Ann, whose turn it is, against the river, which Bob plays."""
    open_conflict(dealer, [ann], [played(river, by=bob)])


@pytest.fixture
def melee(dealer, ann, bob, river):
    """Ann, whose turn it is, and Bob against the river, which the dealer plays."""
    open_conflict(dealer, [ann, bob], [river])
