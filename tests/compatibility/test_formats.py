"""Data that a release wrote must open for good, so the files in each format_*/ are never made again.

Each holds one session, as Redis had it, as a backup and as an export. It has past scenes of both games,
an undo and a receipt, and stops in the middle of a hand, on Ann's turn, with the hole card face down.
From format 2, Ann has a portrait.
"""

import json
from pathlib import Path

import pytest
import redis

from stakehouse.store.formats.values import FORMAT
from tests.cli.commands import stakehouse
from tests.support.api_table import ALL, Data, Seat
from tests.support.pictures import UPRIGHT, corners, fetch
from tests.support.servers import RedisServer, Service
from tests.tables.exports.campaigns import download, imported

HERE = Path(__file__).parent


@pytest.fixture(params=range(1, FORMAT + 1))
def files(request):
    return HERE / f"format_{request.param}"


@pytest.fixture
def facts(files):
    return json.loads((files / "facts.json").read_bytes(), object_hook=Data)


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
def dealer(servers, client, files, facts):
    for key, held in json.loads((files / "stored.json").read_bytes()).items():
        match held:
            case {"hash": fields}:
                client.hset(key, mapping=fields)
            case {"list": items}:
                client.rpush(key, *items)
            case {"zset": scores}:
                client.zadd(key, scores)
    return Seat(servers[1], facts.dealerToken, facts.id)


def assert_plays_on(dealer, facts):
    session = dealer.see()
    assert session.version == facts.version
    assert [player.effort for player in session.players] == facts.efforts
    if facts.get("annHasPortrait"):
        assert corners(fetch(dealer.service, session.players[0].portraitPath).content) == UPRIGHT
    assert [scene["title"] for scene in download(dealer).json()["scenes"]] == facts.pastScenes
    assert len(download(dealer, "log").json()["nodes"]) == facts.version
    viewer = Seat(dealer.service, dealer.create_token(role="VIEWER").token, dealer.session_id)
    assert viewer.see().scene.action.dealerHand.cards[0] is None

    while turn := dealer.see().scene.action.turnActorId:
        dealer.play_hand(actorId=turn, play="STAND")
    assert viewer.see().scene.action.dealerHand.cards[0] == facts.holeCard
    assert dealer.settle_action(ALL).session.scene.action.status == "SETTLED"


def test_stored_data_opens_and_the_hand_plays_on(dealer, facts):
    listed = Seat(dealer.service, "key").ask("{ sessions { nodes { id } } }")
    assert listed.sessions.nodes == [{"id": facts.id}]
    assert Seat(dealer.service, facts.viewerToken).identity.role == "VIEWER"
    assert_plays_on(dealer, facts)


def test_a_stored_receipt_still_answers_a_repeat(dealer, files, facts):
    ann = Seat(dealer.service, facts.annToken, facts.id)
    assert (
        ann.place_bet(chips=1, idempotencyKey=f"a-bet-made-at-{files.name}".replace("_", "-")).move.id
        == facts.betId
    )
    assert dealer.see().version == facts.version


def test_stored_history_can_be_undone(dealer, facts):
    action = dealer.undo(ALL, moveId=facts.betId).session.scene.action
    assert [(bet.chips, bet.hand) for bet in action.bets] == [(2, None)]


def test_a_backup_restores_and_the_hand_plays_on(servers, client, files, facts):
    store, service = servers
    assert stakehouse("restore", files / "backup.gz", "--redis-url", store.url).returncode == 0
    assert_plays_on(Seat(service, facts.dealerToken, facts.id), facts)


def test_an_export_imports_and_the_hand_plays_on(service, files, facts):
    assert_plays_on(imported(service, (files / "export.json").read_bytes()), facts)


def test_statistics_say_from_when_they_count(service, dealer, files, facts):
    assert_plays_on(dealer, facts)
    asked = "complete sincePlaySession players { wins pushes losses }"
    seen = dealer.see(f"all: statistics {{ {asked} }} first: statistics(playSession: 1) {{ {asked} }}")
    counted = sum(sum(player.values()) for player in seen.all.players)
    old = files.name == "format_1"
    hands = 2 if old or files.name == "format_2" else 3  # 1.1 dropped a removed player's record.
    assert (counted, seen.all.complete, seen.all.sincePlaySession) == (hands, not old, 2 if old else 1)
    assert (seen.first.complete, seen.first.sincePlaySession) == (not old, None if old else 1)
    assert download(dealer, "transcript?playSession=1").status_code == (404 if old else 200)
    copy = imported(service, download(dealer).content).see(f"all: statistics {{ {asked} }}")
    assert copy.all == seen.all
