"""Reading and writing sessions in Redis."""

import time
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

from cachetools import LRUCache
from redis.asyncio import Redis

from stakehouse.rules.base import limits
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene
from stakehouse.rules.state.tokens import TokenInfo
from stakehouse.store.connection import in_time
from stakehouse.store.formats import pack, unpack
from stakehouse.store.keys import DAY, DIRECTORY, channel_of, keys_of
from stakehouse.store.records import Entry, Receipt, Session, version_of

REMEMBERED_BYTES = 16 * 2**20  # As stored. A usual game is 2 to 4 KB.
TOKEN_BYTES = 150


def script(name: str) -> str:
    return files("stakehouse.store").joinpath("lua", name).read_text()


def session_from(id: str, fields: list[Any]) -> Session | None:
    cursor, game, tokens = fields
    if cursor is None:
        return None
    cursor = cursor.decode()
    return Session(
        id, version_of(cursor) or 0, cursor, unpack(Game, game), unpack(dict[str, TokenInfo], tokens)
    )


class Store:
    """Every method but `commit` answers in time, or refuses with UNAVAILABLE."""

    def __init__(self, redis: Redis) -> None:
        self._redis: Any = redis  # redis-py's types do not tell bytes from str.
        self._commit = redis.register_script(script("commit.lua"))
        self._follow = redis.register_script(script("follow.lua"))
        self._delete = redis.register_script(script("delete.lua"))
        self._remembered: LRUCache[str, tuple[Session, int]] = LRUCache(
            REMEMBERED_BYTES, lambda kept: kept[1]
        )
        self.on_commit: list[Callable[[Session, Entry], None]] = []

    def remembered(self, id: str) -> Session | None:
        """The state that this process last committed. Only a commit on it can show that it still holds."""
        kept = self._remembered.get(id)
        return kept[0] if kept else None

    async def ping(self) -> None:
        async with in_time():
            await self._redis.ping()

    async def load(self, id: str) -> Session | None:
        async with in_time():
            return session_from(id, await self._redis.hmget(keys_of(id).state, "cursor", "game", "tokens"))

    async def register(self, id: str) -> None:
        """List a session. This comes before its first commit, so that none exists unlisted."""
        async with in_time():
            await self._redis.zadd(DIRECTORY, {id: 0})

    async def commit(
        self,
        before: Session,
        after: Session,
        entry: Entry,
        past_scenes: Sequence[Scene] = (),
        keyed: tuple[str, Receipt] | None = None,
    ) -> bool | Receipt:
        """Whether `before` was still the latest state; or, if the key has been used, its receipt.

        Call it `in_time`. A move is timed as a whole, and a second timer would add to the cost of each.
        """
        today, into_day = divmod(int(time.time()), DAY)
        game = pack(after.game)
        arguments: list[bytes | str | int] = [
            before.cursor,
            after.cursor,
            after.version,
            pack(entry),
            game,
            b"" if after.tokens == before.tokens else pack(after.tokens),
            channel_of(after.id),
            limits.UNDO_REACH,
            *((keyed[0], pack(keyed[1]), today % 3, 2 * DAY - into_day) if keyed else ("", "", 0, 0)),
        ]
        for scene in past_scenes:
            arguments += [scene.number, pack(scene)]
        reply = await self._commit(keys_of(after.id), arguments)
        if isinstance(reply, bytes):
            return unpack(Receipt, reply)
        if reply:
            size = len(game) + TOKEN_BYTES * len(after.tokens)
            self._remembered[after.id] = after, min(size, REMEMBERED_BYTES)
            for listener in self.on_commit:
                listener(after, entry)
        else:
            self._remembered.pop(after.id, None)
        return bool(reply)

    async def receipt(self, id: str, key: str) -> Receipt | None:
        async with in_time(), self._redis.pipeline(transaction=False) as pipeline:
            for day in keys_of(id).receipts:
                pipeline.hget(day, key)
            return next((unpack(Receipt, found) for found in await pipeline.execute() if found), None)

    async def entries(self, id: str, versions: range) -> list[Entry]:
        if not versions:
            return []
        async with in_time():
            stored = await self._redis.lrange(keys_of(id).log, versions[0] - 1, versions[-1] - 1)
        return [unpack(Entry, entry) for entry in stored]

    async def entry(self, id: str, cursor: str) -> Entry | None:
        version = version_of(cursor)
        found = await self.entries(id, range(version, version + 1)) if version else []
        return next((entry for entry in found if entry.move.id == cursor), None)

    async def before(self, session: Session, version: int) -> tuple[Game, list[Scene]] | None:
        """The game just before a recent move, and those of its past scenes that were overwritten since."""
        async with in_time():
            game = await self._redis.lindex(keys_of(session.id).undo, session.version - version)
        return (unpack(Game, game), await self.overwritten(session.id, version)) if game else None

    async def overwritten(self, id: str, version: int) -> list[Scene]:
        """The past scenes that this move or a later one overwrote, as they were before it."""
        async with in_time():
            replaced = await self._redis.hgetall(keys_of(id).replaced)
        overwrites: list[Any] = [(*map(int, name.split(b":")), scene) for name, scene in replaced.items()]
        earliest = {number: scene for by, number, scene in sorted(overwrites, reverse=True) if by >= version}
        return [unpack(Scene, scene) for scene in earliest.values()]

    async def follow(self, id: str, versions: range) -> tuple[Session | None, list[Entry]]:
        async with in_time():
            fields, stored = await self._follow(keys_of(id)[:2], [versions[0] - 1, versions[-1] - 1])
        return session_from(id, fields), [unpack(Entry, entry) for entry in stored]

    async def cursors(self, ids: Sequence[str]) -> list[str | None]:
        async with in_time(), self._redis.pipeline(transaction=False) as pipeline:
            for id in ids:
                pipeline.hget(keys_of(id).state, "cursor")
            return [cursor and cursor.decode() for cursor in await pipeline.execute()]

    async def past_scenes(self, id: str, numbers: range) -> list[Scene]:
        if not numbers:
            return []
        async with in_time():
            stored = await self._redis.hmget(keys_of(id).scenes, list(numbers))
        return [unpack(Scene, scene) for scene in stored if scene]

    async def delete(self, session: Session) -> bool:
        """False if the session has moved on from this state."""
        self._remembered.pop(session.id, None)
        async with in_time():
            deleted = await self._delete(keys_of(session.id), [session.cursor, channel_of(session.id)])
            if deleted:
                await self._redis.zrem(DIRECTORY, session.id)
        return bool(deleted)
