import asyncio
import time
from datetime import UTC, datetime

import pytest
import redis as blocking

from stakehouse.store import directory
from stakehouse.store.backups.copying import Copier
from stakehouse.store.backups.placing import Placer
from stakehouse.store.connection import connect
from stakehouse.store.expiry import Expiry
from stakehouse.store.formats.entries import pack_entry, unpack_entry
from stakehouse.store.keys import DIRECTORY, keys_of
from tests.support.api_table import Table, refuses
from tests.support.servers import Service, eventually
from tests.tables.exports.campaigns import download, imported


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url) as running:
        yield running


@pytest.fixture
async def redis(own_redis):
    async with connect(own_redis.url) as client:
        await client.flushall()
        yield client


async def now():
    """A cutoff that lies clearly between what came before and what follows."""
    await asyncio.sleep(0.005)
    moment = time.time()
    await asyncio.sleep(0.005)
    return moment


async def test_a_sweep_deletes_all_of_each_idle_session_and_no_other(service, redis, monkeypatch):
    monkeypatch.setattr(directory, "PAGE", 2)
    first, played, *idle = [Table(service, "Ann") for _ in range(5)]
    cutoff = await now()
    played.stake()
    new = Table(service)

    await Expiry(redis).sweep(cutoff)

    assert await redis.zrange(DIRECTORY, 0, -1) == [played.id.encode(), new.id.encode()]
    assert [await redis.exists(*keys_of(table.id)) for table in [first, *idle]] == [0] * 4
    assert played.scene.stakes == 8


async def test_a_move_that_lands_after_a_session_was_found_idle_saves_it(service, redis):
    table, expiry, cutoff = Table(service), Expiry(redis), await now()
    last_move = await expiry.idle_move(table.id, cutoff)
    assert last_move == table.cursor
    table.stake()

    assert not await expiry.expire(table.id, last_move, cutoff)
    assert table.scene.stakes == 8


async def test_imported_and_restored_sessions_count_from_their_arrival(service, redis):
    table = Table(service)
    file, copy, cutoff = download(table.dealer).content, await Copier(redis).copy(table.id), await now()
    imported(service, file)
    await Placer(redis).place(copy, replace=True)

    await Expiry(redis).sweep(cutoff)
    assert await redis.zcard(DIRECTORY) == 2

    await Expiry(redis).sweep(await now())
    assert await redis.keys() == []


async def test_a_session_in_a_newer_format_is_kept_and_the_sweep_goes_on(service, redis):
    newer, _ = Table(service), Table(service)
    await redis.lset(keys_of(newer.id).log, -1, "2:{}")

    await Expiry(redis).sweep(await now())

    assert await redis.zrange(DIRECTORY, 0, -1) == [newer.id.encode()]


async def test_subscribers_are_told_that_their_session_expired(service, redis):
    table = Table(service)
    with table.viewer.subscribe("stakesChanged") as feed:
        feed.next()
        await Expiry(redis).sweep(await now())
        with refuses("NOT_FOUND"):
            feed.next()


def backdate(client, table, days):
    """Make it a session that was created and last played that many days ago. Returns its new id."""
    then = time.time() - days * 86_400
    id = f"{int(then * 1000):011x}{table.id[11:]}"
    for old, new in zip(keys_of(table.id)[:2], keys_of(id)[:2], strict=True):
        client.rename(old, new)
    last = unpack_entry(client.lindex(keys_of(id).log, -1))
    last.move.at = datetime.fromtimestamp(then, UTC)
    client.lset(keys_of(id).log, -1, pack_entry(last))
    client.zadd(DIRECTORY, {id: 0})
    return id


def test_only_the_flag_turns_expiry_on_and_it_counts_in_days(own_redis, service):
    with blocking.Redis.from_url(own_redis.url) as client:
        old, recent = (backdate(client, Table(service), days) for days in (31, 29))
        with Service("--redis-url", own_redis.url) as unasked:
            Table(unasked, "Ann")
        assert client.exists(keys_of(old).state)

        with Service("--redis-url", own_redis.url, "--expire-idle-days", "30") as asked:
            eventually(lambda: old in asked.printed())
            Table(asked, "Ann")
        assert [client.exists(keys_of(id).state) for id in (old, recent)] == [0, 1]
