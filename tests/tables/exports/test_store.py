"""Exports and imports that something interrupts."""

import json

import pytest

from stakehouse.rules.base.refusals import Refusal
from stakehouse.store import imports
from stakehouse.store.connection import connect
from stakehouse.store.imports import ImportStore
from stakehouse.store.keys import keys_of
from stakehouse.store.records import Session
from stakehouse.store.sessions import Store
from stakehouse.tables.auth import OPERATOR, Access
from stakehouse.tables.credentials import new_session_id
from stakehouse.tables.exports.exporting import export
from stakehouse.tables.exports.importing import check
from tests.support.api_table import Table
from tests.support.servers import Service
from tests.tables.exports.campaigns import download


@pytest.fixture
async def redis(redis_url):
    async with connect(redis_url) as client:
        yield client


async def test_an_export_is_of_one_moment_whatever_lands_while_it_is_read(redis, redis_url):
    with Service("--redis-url", redis_url) as service:
        table, store = Table(service, "Ann"), Store(redis)
        table.stake(3)
        ending = table.dealer.end_scene().move.id
        table.stake(4)
        visit, at_rest = Access(await store.load(table.id), OPERATOR, None), download(table.dealer).content

        table.dealer.undo(moveId=ending)
        table.dealer.retreat()
        table.stake(5)
        assert download(table.dealer).json()["scenes"][0]["outcome"] == "RETREATED"
        assert json.loads(at_rest)["scenes"][0]["outcome"] == "CLOSED"
        assert await export(store, visit) == at_rest

        table.dealer.delete_session()
        with pytest.raises(Refusal, match="deleted"):
            await export(store, visit)


async def test_a_crash_leaves_no_session_and_only_keys_that_expire(redis, good_file, monkeypatch):
    async def crash(id):
        raise SystemError

    monkeypatch.setattr(imports, "PAGE", 1)
    game, cursor, log, scenes = check(good_file)
    session, store = Session(new_session_id(), len(log), cursor, game, {}), Store(redis)
    keys = keys_of(session.id)
    with monkeypatch.context() as patch:
        patch.setattr(store, "register", crash)
        with pytest.raises(SystemError):
            await ImportStore(redis, store).add(session, log, scenes)

    assert await store.load(session.id) is None
    assert [key for key in keys if await redis.ttl(key) > 0] == [keys.log, keys.scenes]

    await ImportStore(redis, store).add(session, log, scenes)  # Every page again, as after a lost reply.

    assert await store.load(session.id) == session
    assert await redis.llen(keys.log) == len(log)
    assert [await redis.ttl(key) for key in keys[:3]] == [-1, -1, -1]


async def test_an_import_whose_pages_were_lost_does_not_become_a_session(redis, good_file, monkeypatch):
    game, cursor, log, scenes = check(good_file)
    session, store = Session(new_session_id(), len(log), cursor, game, {}), Store(redis)
    monkeypatch.setattr(store, "register", lambda id: redis.rpop(keys_of(id).log))

    with pytest.raises(Refusal, match="lost part"):
        await ImportStore(redis, store).add(session, log, scenes)

    assert not await redis.exists(*keys_of(session.id))
