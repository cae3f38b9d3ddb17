"""What is damaged, or was stored by a later release, is refused by name and harms no other session."""

import pytest
from msgspec import json

from stakehouse.store.formats import upgrades
from stakehouse.store.formats.entries import unpack_entry
from stakehouse.store.formats.values import Damaged, NewerFormat, tagged, untagged
from stakehouse.store.formats.verifying import verify
from stakehouse.store.keys import keys_of
from stakehouse.store.records import Entry
from tests.api.rest.calls import get
from tests.compatibility.test_formats import HERE
from tests.support.api_table import Seat, Table, refuses
from tests.support.pictures import FINISHED, in_base64
from tests.support.servers import Service
from tests.support.stored import held, rewrite_state

KEY = "the-operator-key"
LISTED = "{ sessions(last: 200) { nodes { id name problem } } }"


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url, "--operator-key", KEY) as running:
        yield running


@pytest.fixture
def table(service):
    return Table(service, "Ann", operator_key=KEY, startingEffort=777)


def as_after_a_restart(redis, table):
    """The service trusts its memory for as long as the cursor is the same."""
    rewrite_state(redis, keys_of(table.id).state, {"cursor": lambda cursor: cursor + b"0"})


@pytest.mark.parametrize("damage", [b"677", b"\0\0\0"])
def test_a_damaged_session_is_refused_by_name_and_listed_and_can_be_deleted(service, redis, table, damage):
    other, state, operator = Table(service, operator_key=KEY), keys_of(table.id).state, table.holder(KEY)
    as_after_a_restart(redis, table)
    name, value = next(field for field in redis.hgetall(state).items() if b'"effort":777' in field[1])
    redis.hset(state, name, value.replace(b'"effort":777', b'"effort":' + damage))
    for attempt in (table.dealer.see, table.stake, table.dealer.delete_session, operator.see):
        with refuses("UNAVAILABLE", f"Session {table.id} is damaged"):
            attempt()
    assert other.stake().move.version == 2
    listed = {each.id: each for each in Seat(service, KEY).ask(LISTED).sessions.nodes}
    assert "is damaged" in listed[table.id].problem
    assert (listed[other.id].name, listed[other.id].problem) == ("Friday", None)
    operator.delete_session("move { id }")
    assert not redis.exists(*keys_of(table.id))


@pytest.mark.parametrize("lost", [False, True])
def test_a_damaged_log_is_refused_where_it_is_read(redis, table, lost):
    table.stake()
    log = keys_of(table.id).log
    entry = redis.lindex(log, 1)
    if lost:
        redis.lrem(log, 1, entry)
    else:
        redis.lset(log, 1, entry.replace(b"777", b"677"))
    for path in ("/log", "/transcript", "/export"):
        assert f"Session {table.id} is damaged" in get(table.dealer, path).json()["hint"]


def test_a_changed_bit_anywhere_in_a_session_is_found(redis, table):
    ann = table.seats[0]
    ann.set_portrait(picture=in_base64(FINISHED), idempotencyKey="a-key-that-is-long-enough")
    table.stake(1)
    table.dealer.end_scene()
    table.stake(1)
    keys = held(redis, table)
    del keys["state"][b"undos"]  # It only keeps a backup's place.
    verify(table.id, keys)
    assert sum(map(bool, keys.values())) == 6
    for values in keys.values():
        for place, value in list(values.items() if isinstance(values, dict) else enumerate(values)):
            for at in {*range(len(value))[:3], len(value) // 2, len(value) - 1}:
                for bit in (1, 2, 4, 128):
                    values[place] = value[:at] + bytes([value[at] ^ bit]) + value[at + 1 :]
                    with pytest.raises(Damaged) as refused:
                        verify(table.id, keys)
                    assert table.id in refused.value.hint
            values[place] = value


@pytest.mark.parametrize(
    "change",
    [
        {"game": lambda root: root[:-1] + b',"luck":1}' if b"$" not in root else root[:-2] + b',"luck"]}'},
        {"tokens": lambda tokens: tagged(untagged(tokens)[1].replace(b'"VIEWER"', b'"CRITIC"'))},
        {"mascots": tagged(b"[]")},
    ],
)
def test_what_a_later_release_added_is_refused_as_newer_and_never_erased(redis, table, change):
    as_after_a_restart(redis, table)
    rewrite_state(redis, keys_of(table.id).state, {"game.luck": b"1", **change})
    before = held(redis, table)
    for attempt in (table.dealer.see, table.stake, table.holder(KEY).delete_session):
        with refuses("UNAVAILABLE", "Upgrade the server"):
            attempt()
    assert held(redis, table) == before


def test_a_log_entry_with_a_later_field_is_refused_as_newer(redis, table):
    after, move = json.decode(untagged(redis.lindex(keys_of(table.id).log, 1))[1])
    with pytest.raises(NewerFormat):
        unpack_entry(tagged(json.encode([after, move, *[None] * len(Entry.__struct_fields__)])))


@pytest.mark.parametrize("format", [1, 2])
def test_an_upgrade_step_for_log_entries_is_run_on_named_fields(monkeypatch, format):
    def shouted(entry):
        entry["move"]["events"][0]["summary"] = entry["move"]["events"][0]["summary"].upper()
        return entry

    monkeypatch.setitem(upgrades.UPGRADES[2], Entry, shouted)
    stored = json.decode((HERE / f"format_{format}/stored.json").read_bytes())
    [log] = (value["list"] for key, value in stored.items() if key.endswith(":log"))
    assert unpack_entry(log[0].encode()).move.events[0].summary == "THE TABLE “FRIDAY” IS OPEN."


def test_a_full_store_takes_no_play_but_lets_the_dealer_shut_people_out(redis, table):
    ann, bob = table.seats[0], table.join("Bob")
    table.dealer.set_can_deal(playerId=bob.id, canDeal=True)
    redis.config_set("maxmemory", 1)
    try:
        with refuses("UNAVAILABLE", "store is full"):
            table.stake()
        table.dealer.revoke_token(tokenId=table.viewer.identity.tokenId, idempotencyKey="a-key-for-revoking")
        table.dealer.remove_player(playerId=ann.id)
        table.dealer.set_can_deal(playerId=bob.id, canDeal=False)
        for holder in (table.viewer, ann):
            with refuses("UNAUTHENTICATED"):
                holder.see()
        table.dealer.delete_session()
    finally:
        redis.config_set("maxmemory", 0)
    assert not redis.exists(*keys_of(table.id))
