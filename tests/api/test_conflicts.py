"""Conflicts and surrender on a running service."""

from types import SimpleNamespace

import pytest

from tests.support.api_table import ALL, Table, refuses
from tests.support.conflicts import open_conflict, played, traits


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob", playersReportDice=True)


def dice_of(result):
    return [die for event in result.move.events for die in event.dice]


def ids(dice):
    return [die.dieId for die in dice]


def obstacle(table):
    [only] = table.viewer.see().obstacles
    return only


def wear_the_river_down(table):
    """Bob plays the river and loses 1d4, 1d6 and 2d8 to Ann. It is then his turn."""
    ann, bob = table.seats
    sheet = traits(Current="1d4, 1d6", Depth="2 D8")
    river = SimpleNamespace(id=table.dealer.add_obstacle(name="The river", traits=sheet).move.createdId)
    ann.update_sheet(traits=traits(Grit="3d6"))
    open_conflict(table.dealer, [ann], [played(river, by=bob)])

    grit = ids(dice_of(ann.roll_in(trait="grit", faces=[5, 5, 5])))
    ann.make_challenge(dieIds=grit)
    bob.take_stand(dieIds=ids(dice_of(bob.roll_in(trait="Current", faces=[2, 2]))))
    bob.make_challenge(dieIds=ids(dice_of(bob.roll_in(trait="Depth", faces=[7, 7]))))
    ann.take_stand(dieIds=grit)

    ann.make_challenge(dieIds=grit)
    with refuses("EXCHANGE_OPEN", "in place of a Stand"):
        bob.surrender(tryForEpiphany=True)
    bob.take_stand(dieIds=[])


def test_an_obstacle_surrenders_keeps_one_of_two_ones_and_narrates_the_cliffhanger(table):
    ann, bob = table.seats
    wear_the_river_down(table)
    river = obstacle(table)
    assert [die.sides for die in river.burnout] == [4, 6, 8, 8]
    assert (river.epiphanyChanceExact, river.epiphanyChance) == ("267/512", 267 / 512)

    scene = bob.surrender(ALL, tryForEpiphany=True, faces=[3, 1, 1, 6]).session.scene
    assert (scene.outcome, scene.cliffhanger.text) == ("SURRENDERED", None)
    _, d6, d8, _ = scene.surrenders[0].roll
    bob.keep_epiphany(dieId=d8.dieId)
    with refuses("NO_EPIPHANY"):
        bob.keep_epiphany(dieId=d6.dieId)
    river = obstacle(table)
    assert [(epiphany.sides, epiphany.sceneId) for epiphany in river.epiphanies] == [(8, scene.id)]
    assert (river.epiphanyChance, bob.player.epiphanies) == (0, [])

    with refuses("NOT_THE_NARRATOR"):
        ann.narrate_cliffhanger(text="All is well.")
    session = bob.narrate_cliffhanger(ALL, text="Upstream, the dam cracks.", twist="No way back").session
    assert [side.won for side in session.scene.conflict.sides] == [True, False]
    assert session.openCliffhangers == [session.scene.cliffhanger]


def test_someone_else_spends_the_epiphany_in_the_scene_that_follows_the_cliffhanger(table):
    ann, bob = table.seats
    wear_the_river_down(table)
    bob.surrender(tryForEpiphany=True, faces=[3, 1, 1, 6])
    bob.keep_epiphany()
    [thread] = bob.narrate_cliffhanger(ALL, text="Upstream, the dam cracks.").session.openCliffhangers
    river = obstacle(table)

    session = open_conflict(
        table.dealer, [played(river, by=ann)], [bob], ALL, followsCliffhangerId=thread.id
    ).session
    assert (session.scene.follows, session.openCliffhangers) == (thread, [])
    with refuses("FORBIDDEN"):
        bob.spend_epiphany(actorId=river.id, epiphanyId=river.epiphanies[0].id)
    session = ann.spend_epiphany(ALL, epiphanyId=river.epiphanies[0].id).session
    [die] = session.scene.conflict.sides[0].members[0].hand
    assert (die.sides, die.face, die.wild) == (6, None, True)
    assert session.obstacles[0].epiphanies == []


def test_subscribers_see_the_whole_conflict_with_the_dice_on_the_events(table):
    _, bob = table.seats
    with table.viewer.subscribe("moveMade", after=table.cursor) as feed:
        wear_the_river_down(table)
        bob.surrender(tryForEpiphany=True, faces=[3, 1, 1, 6])
        bob.keep_epiphany()
        bob.narrate_cliffhanger(text="Upstream, the dam cracks.")
        moves = feed.until(lambda move: move.name == "NARRATE_CLIFFHANGER")

    assert [move.version for move in moves] == list(range(4, table.version + 1))
    events = [event for move in moves for event in move.events]
    grit = [(6, 5)] * 3
    assert [(e.kind, [(die.sides, die.face) for die in e.dice]) for e in events if e.dice] == [
        ("ROLLED_IN", grit),
        ("CHALLENGE_MADE", grit),
        ("ROLLED_IN", [(4, 2), (6, 2)]),
        ("STAND_TAKEN", [(4, 2), (6, 2)]),
        ("DICE_BURNED_OUT", [(4, None), (6, None)]),
        ("ROLLED_IN", [(8, 7), (8, 7)]),
        ("CHALLENGE_MADE", [(8, 7), (8, 7)]),
        ("STAND_TAKEN", grit),
        ("DICE_BURNED_OUT", [(8, None), (8, None)]),
        ("CHALLENGE_MADE", grit),
        ("BURNOUT_ROLLED", [(4, 3), (6, 1), (8, 1), (8, 6)]),
        ("EPIPHANY_KEPT", [(6, 1)]),
    ]
    assert "Upstream, the dam cracks." in events[-1].summary


def test_the_same_mutation_surrenders_a_wager_and_the_stakes_feed_says_so(table):
    table.stake()
    with table.viewer.subscribe("stakesChanged") as feed:
        assert feed.next().status == "ACTIVE"
        for seat in table.seats:
            seat.surrender()
        change = feed.next()
    assert (change.moveName, change.status, change.outcome) == ("SURRENDER", "ENDED", "SURRENDERED")


def test_dice_that_cannot_be_read_are_quoted_back(table):
    with refuses("INVALID_INPUT", "“a bucket”"):
        table.dealer.add_obstacle(name="The river", traits=traits(Depth="2d8 and a bucket"))
