"""A move costs what it changes, in Redis and on the wire."""

import json

import pytest

from stakehouse.rules.base import limits
from stakehouse.store.keys import keys_of
from tests.support.api_table import Table
from tests.support.large_tables import well_prepared
from tests.support.servers import Service

BRIEF = "move { id }"


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url) as running:
        yield running


@pytest.fixture
def dealer(service):
    return well_prepared(service)


def bet(dealer, chips=1):
    return dealer.place_bet(BRIEF, actorId=dealer.see("players { id }").players[0].id, chips=chips)


def test_a_bet_writes_little_however_much_is_prepared(dealer, redis):
    before = redis.info("stats")["total_net_input_bytes"]
    bet(dealer)
    assert redis.info("stats")["total_net_input_bytes"] - before < 10_000


def test_undo_holds_little_and_still_reaches_fifty_moves(dealer, redis):
    before = dealer.see("players { effort } preparation { scenes { id notes } }")
    first = bet(dealer).move.id
    for plan in before.preparation.scenes[: limits.UNDO_REACH - 1]:
        dealer.edit_prepared_scene(BRIEF, preparedSceneId=plan.id, notes="Shorter.")
        dealer.narrate(BRIEF, text="Time passes.")

    assert redis.memory_usage(keys_of(dealer.session_id).undo, samples=0) < 1_000_000
    dealer.undo(BRIEF, moveId=first)
    assert dealer.see("players { effort } preparation { scenes { id notes } }") == before


def test_a_follower_of_patches_is_not_sent_unchanged_notes_and_one_of_sessions_still_is(dealer):
    whole = dealer.subscribe("sessionChanged", "preparation { scenes { notes } }")
    with dealer.subscribe("sessionPatched") as patches, whole as sessions:
        assert len(json.dumps(patches.next())) > 800_000
        notes = sessions.next()
        bet(dealer)
        assert len(json.dumps(patches.next())) < 5_000
        assert sessions.next() == notes


def test_overwritten_scenes_are_kept_only_while_undo_can_reach_them(service, redis):
    table = Table(service)
    replaced = keys_of(table.id).replaced
    table.stake(1)
    for _ in range(2):
        table.dealer.end_scene(BRIEF)
        table.stake(1)
        table.dealer.undo(BRIEF, moveId=table.dealer.undo("session { undoable { id } }").session.undoable.id)
    assert redis.hlen(replaced) > 0
    for number in range(limits.UNDO_REACH):
        table.dealer.rename_session(BRIEF, name=f"Evening {number}")
    assert redis.hlen(replaced) == 0


def test_a_logged_move_takes_under_520_bytes(service, redis):
    table = Table(service, "Ann", stacks=[500], startingEffort=100)
    table.stake(200)
    for _ in range(40):
        table.wager(table.seats[0], 1, "WIN")
    assert redis.memory_usage(keys_of(table.id).log, samples=0) / table.version < 520
