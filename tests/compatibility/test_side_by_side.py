"""Each earlier release and this one, on one Redis, as during a rolling upgrade."""

import subprocess

import pytest
from redis import Redis

from stakehouse.store.formats.values import FORMAT
from stakehouse.store.keys import keys_of
from tests.api.rest.calls import get, move
from tests.cli.commands import stakehouse
from tests.support import releases
from tests.support.api_table import ALL, Table, refuses
from tests.support.servers import Service
from tests.support.stored import held, rewrite_state
from tests.tables.exports.campaigns import download, upload


@pytest.fixture(scope="module", params=releases.COMMITS)
def old(request, own_redis, tmp_path_factory):
    try:
        env = releases.environment_for(tmp_path_factory.mktemp("release"), request.param)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("This needs git, and a clone whose history reaches back to the first release.")
    with Service("--redis-url", own_redis.url, env=env) as service:
        yield service


@pytest.fixture(scope="module")
def new(own_redis):
    with Service("--redis-url", own_redis.url) as service:
        yield service


@pytest.fixture
def stored(own_redis):
    with Redis.from_url(own_redis.url) as client:
        yield lambda table: held(client, table)


def test_reading_upgrades_nothing_so_the_old_server_plays_on(old, new, stored):
    table = Table(old, "Ann")
    table.stake(8)
    before = stored(table)
    assert table.dealer.at(new).see().scene.stakes == 8
    assert download(table.dealer.at(new)).status_code == 200
    assert stored(table) == before

    with table.viewer.at(new).subscribe("stakesChanged") as feed:
        feed.next()
        table.dealer.adjust_stakes(delta=-1)
        assert feed.next().stakes == 7


def test_after_a_move_on_the_new_server_the_old_one_refuses_and_erases_nothing(old, new, stored):
    table = Table(old, "Ann")
    table.stake(8)
    table.seats[0].at(new).place_bet(chips=1)
    before = stored(table)

    asked = [get(table.dealer, path) for path in ("", "/log", "/export", "/scenes")]
    asked += [move(table.dealer, "undo", {}), move(table.dealer, "narrate", {"text": "Rain."})]
    for response in asked:
        assert (response.status_code, response.json()["code"]) == (503, "UNAVAILABLE")
        assert "Upgrade the server" in response.text
    assert stored(table) == before
    assert "Traceback" not in old.printed()
    assert "newer format" in upload(old, download(table.dealer.at(new)).content).text


def test_undo_goes_back_and_forth_across_the_upgrade(old, new):
    table = Table(old, "Ann", "Bob")
    ann, bob = table.seats
    table.stake(8)
    ann.place_bet(chips=1)
    table.dealer.narrate(text="Rain.")
    dealer = table.dealer.at(new)
    dealer.narrate(text="The upgrade is no more than a word.")
    bob.at(new).place_bet(chips=2)

    def efforts_after(step):
        return [player.effort for player in dealer.undo(ALL, step=step).session.players]

    assert [efforts_after("BACK"), efforts_after("BACK")] == [[5, 6], [6, 6]]
    assert dealer.undo(ALL, step="BACK").session.scene is None
    assert [efforts_after("FORWARD") for _ in range(3)] == [[6, 6], [5, 6], [5, 4]]


def test_a_repeat_on_the_new_server_finds_a_receipt_that_the_old_one_wrote(old, new):
    table = Table(old, "Ann")
    traits = [{"name": "Grit", "kind": "IDEAL", "dice": "d6"}]
    moves = {
        "create_token": {"role": "INVITE"},
        "update_sheet": {"actorId": table.seats[0].id, "traits": traits},
        "undo": {},
    }

    def made(dealer):
        return [
            getattr(dealer, name)("move { id }", idempotencyKey=f"a-long-key-for-{name}", **fields)
            for name, fields in moves.items()
        ]

    assert made(table.dealer) == made(table.dealer.at(new))


def test_a_spectators_link_from_the_old_server_is_still_known_as_one(old, new):
    table = Table(old)
    made = table.dealer.create_token(role="VIEWER", label="Spectators").tokenId
    tokens = table.dealer.at(new).see("tokens { id forSpectators }").tokens
    assert [token.id for token in tokens if token.forSpectators] == [made]


def test_this_server_refuses_a_session_from_a_later_one_and_serves_the_rest(own_redis, new, stored, tmp_path):
    later, table = Table(new, "Ann"), Table(new)
    with Redis.from_url(own_redis.url) as client:
        state = keys_of(later.id).state
        rewrite_state(client, state, {"cursor": b"move3_0123456789"}, FORMAT + 1)
    before = stored(later)
    for attempt in (later.dealer.see, later.stake, later.dealer.delete_session):
        with refuses("UNAVAILABLE", "Upgrade the server"):
            attempt()
    saved = stakehouse("backup", tmp_path / "backup.gz", "--redis-url", own_redis.url)
    assert f"Session {later.id} failed. This table was stored by a newer" in saved.stderr
    assert stored(later) == before
    assert table.stake(selection=ALL).session.version == 2
