"""A replica tries a move on the state that it last committed. That must never show in an answer."""

import pytest

from stakehouse.tables.moves.outcomes import Outcome
from stakehouse.tables.views.shapes import MoveResult
from tests.faults.relay import Relay
from tests.support.api_table import ALL, Table, refuses
from tests.support.servers import RedisServer, Service


@pytest.fixture(scope="module")
def rig():
    with RedisServer() as redis, Relay(redis.port) as relay:
        url = f"redis://127.0.0.1:{relay.port}"
        with Service("--redis-url", url) as here, Service("--redis-url", redis.url) as there:
            yield here, there, relay


@pytest.fixture
def table(rig):
    return Table(rig[0], "Ann")


def test_a_move_that_memory_would_refuse_is_decided_on_the_stored_state(rig, table):
    table.dealer.at(rig[1]).open_scene(title="The gate", goal="Get in", stakes={})
    assert table.seats[0].place_bet(ALL, chips=2).session.players[0].effort == 4


def test_a_move_that_memory_would_accept_is_decided_on_the_stored_state(rig, table):
    table.stake(8)
    table.dealer.at(rig[1]).end_scene()
    with refuses("WRONG_PHASE"):
        table.seats[0].place_bet(chips=2)


def test_words_that_memory_has_not_heard_are_struck(rig, table):
    said = table.seats[0].at(rig[1]).narrate(text="Awful").move
    table.dealer.strike_move(moveId=said.id)
    assert table.dealer.see("log(last: 2) { nodes { struck } }").log.nodes[0].struck


@pytest.mark.parametrize("move", ["begin_play_session", "delete_session"])
def test_a_token_revoked_on_another_replica_is_refused(rig, table, move):
    made = table.dealer.create_token(role="DEALER")
    table.dealer.at(rig[1]).revoke_token(tokenId=made.tokenId)
    with refuses("UNAUTHENTICATED"):
        getattr(table.holder(made.token), move)()
    assert table.dealer.see().playSession == 1


def test_a_move_with_no_key_is_made_once_when_every_reply_to_its_commit_is_lost(rig, table):
    ann = table.seats[0]
    rig[2].to_drop = 2
    with refuses("UNAVAILABLE"):
        table.dealer.adjust_effort(actorId=ann.id, delta=1)
    assert table.dealer.see().players[0].effort == 7


def test_an_outcome_can_stand_in_for_a_move_result():
    assert set(MoveResult.__struct_fields__) <= set(dir(Outcome))
