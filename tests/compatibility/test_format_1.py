"""Data that version 1.0 wrote must open for good, so the files in format_1/ are never made again.

They hold one session, as Redis had it, as a backup and as an export. It has past scenes of both games,
an undo and a receipt, and stops in the middle of a hand, on Ann's turn, with the hole card face down.
"""

import json
from pathlib import Path

import pytest
import redis

from tests.cli.commands import stakehouse
from tests.support.api_table import Data, Seat
from tests.support.servers import RedisServer, Service
from tests.tables.exports.campaigns import download, imported

FILES = Path(__file__).parent / "format_1"
FACTS = json.loads((FILES / "facts.json").read_bytes(), object_hook=Data)


@pytest.fixture(scope="module")
def servers():
    with RedisServer() as store, Service("--redis-url", store.url, "--operator-key", "key") as service:
        yield store, service


@pytest.fixture
def client(servers):
    with redis.Redis.from_url(servers[0].url) as client:
        client.flushall()
        yield client


@pytest.fixture
def dealer(servers, client):
    for key, held in json.loads((FILES / "stored.json").read_bytes()).items():
        match held:
            case {"hash": fields}:
                client.hset(key, mapping=fields)
            case {"list": items}:
                client.rpush(key, *items)
            case {"zset": scores}:
                client.zadd(key, scores)
    return Seat(servers[1], FACTS.dealerToken, FACTS.id)


def assert_plays_on(dealer):
    session = dealer.see()
    assert session.version == FACTS.version
    assert [player.effort for player in session.players] == FACTS.efforts
    assert [scene["title"] for scene in download(dealer).json()["scenes"]] == FACTS.pastScenes
    assert len(download(dealer, "log").json()["nodes"]) == FACTS.version
    viewer = Seat(dealer.service, dealer.create_token(role="VIEWER").token, dealer.session_id)
    assert viewer.see().scene.action.dealerHand.cards[0] is None

    while turn := dealer.see().scene.action.turnActorId:
        dealer.play_hand(actorId=turn, play="STAND")
    assert viewer.see().scene.action.dealerHand.cards[0] == FACTS.holeCard
    assert dealer.settle_action().session.scene.action.status == "SETTLED"


def test_stored_data_opens_and_the_hand_plays_on(dealer):
    listed = Seat(dealer.service, "key").ask("{ sessions { nodes { id } } }")
    assert listed.sessions.nodes == [{"id": FACTS.id}]
    assert Seat(dealer.service, FACTS.viewerToken).identity.role == "VIEWER"
    assert_plays_on(dealer)


def test_a_stored_receipt_still_answers_a_repeat(dealer):
    ann = Seat(dealer.service, FACTS.annToken, FACTS.id)
    assert ann.place_bet(chips=1, idempotencyKey="a-bet-made-at-format-1").move.id == FACTS.betId
    assert dealer.see().version == FACTS.version


def test_stored_history_can_be_undone(dealer):
    action = dealer.undo(moveId=FACTS.betId).session.scene.action
    assert [(bet.chips, bet.hand) for bet in action.bets] == [(2, None)]


def test_a_backup_restores_and_the_hand_plays_on(servers, client):
    store, service = servers
    assert stakehouse("restore", FILES / "backup.gz", "--redis-url", store.url).returncode == 0
    assert_plays_on(Seat(service, FACTS.dealerToken, FACTS.id))


def test_an_export_imports_and_the_hand_plays_on(service):
    assert_plays_on(imported(service, (FILES / "export.json").read_bytes()))
