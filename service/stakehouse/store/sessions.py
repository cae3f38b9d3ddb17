"""Reading and writing sessions in Redis."""

import time
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any

from cachetools import LRUCache
from redis.asyncio import Redis

from stakehouse.rules.base import limits
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene
from stakehouse.store.connection import in_time
from stakehouse.store.formats.entries import pack_entry, unpack_entry
from stakehouse.store.formats.states import game_before, is_whole_game, session_from, writes_for
from stakehouse.store.formats.values import pack, unpack
from stakehouse.store.keys import DAY, DIRECTORY, channel_of, keys_of
from stakehouse.store.records import Entry, Receipt, Session, version_of

REMEMBERED_BYTES = 16 * 2**20  # As stored. A usual game is 2 to 4 KB.
TOKEN_BYTES = 150


def script(name: str) -> str:
    return files("stakehouse.store").joinpath("lua", name).read_text()


def overwritten_since(replaced: Mapping[bytes, bytes], version: int) -> dict[int, bytes]:
    """By number, the past scenes that this move or a later one overwrote, as they were before it."""
    overwrites: list[Any] = [(*map(int, name.split(b":")), scene) for name, scene in replaced.items()]
    return {number: scene for by, number, scene in sorted(overwrites, reverse=True) if by >= version}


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
            return session_from(id, await self._redis.hgetall(keys_of(id).state))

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
        writes = writes_for(before, after)
        after.parts = writes.parts
        arguments: list[str | bytes | int] = [
            before.cursor,
            after.cursor,
            after.version,
            pack_entry(entry),
            channel_of(after.id),
            writes.undo,
            limits.UNDO_REACH,
            after.game.undo_floor,
            *((keyed[0], pack(keyed[1]), today % 3, 2 * DAY - into_day) if keyed else ("", "", 0, 0)),
            len(writes.changed),
            len(writes.removed),
            *(item for field in writes.changed.items() for item in field),
            *writes.removed,
        ]
        for scene in past_scenes:
            arguments += [scene.number, pack(scene)]
        reply = await self._commit(keys_of(after.id), arguments)
        if isinstance(reply, bytes):
            return unpack(Receipt, reply)
        if reply:
            size = sum(map(len, writes.parts.values())) + TOKEN_BYTES * len(after.tokens)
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
        return [unpack_entry(entry) for entry in stored]

    async def entry(self, id: str, cursor: str) -> Entry | None:
        version = version_of(cursor)
        found = await self.entries(id, range(version, version + 1)) if version else []
        return next((entry for entry in found if entry.move.id == cursor), None)

    async def before(self, session: Session, version: int) -> tuple[Game, list[Scene]] | None:
        """The game just before a recent move, and those of its past scenes that were overwritten since."""
        if version <= session.game.undo_floor:
            return None
        key, back = keys_of(session.id).undo, sum(made >= version for made in session.game.undo_versions)
        async with in_time():
            entries = await self._redis.lrange(key, back - 1, back - 1) if back else []
            if back and not entries:  # A backup that was made during play can lack the very oldest.
                return None
            if back > 1 and not is_whole_game(entries[0]):
                entries = await self._redis.lrange(key, 0, back - 1)
        # The entries fit this state only if no move has landed since it was read. If one has, no commit will.
        if await self.cursors([session.id]) != [session.cursor]:
            entries = []
        return game_before(session, entries), await self.overwritten(session.id, version)

    async def overwritten(self, id: str, version: int) -> list[Scene]:
        async with in_time():
            replaced = await self._redis.hgetall(keys_of(id).replaced)
        return [unpack(Scene, scene) for scene in overwritten_since(replaced, version).values()]

    async def follow(self, id: str, versions: range) -> tuple[Session | None, list[Entry]]:
        async with in_time():
            fields, stored = await self._follow(keys_of(id)[:2], [versions[0] - 1, versions[-1] - 1])
        return session_from(id, dict(zip(fields[::2], fields[1::2], strict=True))), [
            unpack_entry(entry) for entry in stored
        ]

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
