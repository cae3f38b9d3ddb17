"""Copying sessions out of Redis and back, as plain values that any Redis or Valkey takes."""

import re
import time
from collections.abc import AsyncIterator
from typing import Any, Literal

from msgspec import Struct

from stakehouse.store.connection import in_time
from stakehouse.store.directory import every_session_id
from stakehouse.store.keys import Keys, keys_of
from stakehouse.store.records import version_of
from stakehouse.store.sessions import Store, script

PAGE = 1000


class Value(Struct, rename="camel", omit_defaults=True):
    """What one key holds."""

    type: Literal["hash", "list"]
    items: list[str]  # For a hash, each field and then its value.
    expires_at: int | None = None  # In milliseconds since 1970.

    def field(self, name: str) -> str:
        return dict(zip(self.items[::2], self.items[1::2], strict=True)).get(name, "")


class Copy(Struct):
    """A session as one move left it."""

    id: str
    keys: dict[str, Value]  # By their names in `Keys`. Empty ones are left out.

    @property
    def cursor(self) -> str:
        return self.keys["state"].field("cursor")

    @property
    def is_whole(self) -> bool:
        if not re.fullmatch("[0-9a-f]{24}", self.id) or not {"state", "log"} <= {*self.keys} <= {
            *Keys._fields
        }:
            return False
        for name, value in self.keys.items():
            if value.type != ("list" if name in ("log", "undo") else "hash"):
                return False
            if value.type == "hash" and len(value.items) % 2:
                return False
        log = self.keys["log"].items
        return len(log) == version_of(self.cursor) and f'"{self.cursor}"' in log[-1]


class Unsteady(Exception):
    """A session's log never matched its state."""


class Backups:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._store = Store(redis)
        self._copy = redis.register_script(script("copy.lua"))
        self._restore = redis.register_script(script("restore.lua"))

    async def copies(self) -> AsyncIterator[Copy]:
        async for id in every_session_id(self._redis):
            if copy := await self._steady_copy(id):
                yield copy

    async def _steady_copy(self, id: str) -> Copy | None:
        for _ in range(3):  # A deletion, a restore or a failover can come between the two reads.
            copy = await self._all_but_the_log(id)
            if "state" not in copy.keys:
                return None
            copy.keys["log"] = await self._log(id, version_of(copy.cursor) or 0)
            if copy.is_whole:
                return copy
        raise Unsteady(id)

    async def _all_but_the_log(self, id: str) -> Copy:
        keys = {name: key for name, key in keys_of(id)._asdict().items() if name != "log"}
        async with in_time():
            replies = await self._copy(list(keys.values()))
        values = {
            name: Value(kind.decode(), [item.decode() for item in items], expires if expires > 0 else None)
            for name, (kind, expires, items) in zip(keys, replies, strict=True)
            if items
        }
        return Copy(id, values)

    async def _log(self, id: str, version: int) -> Value:
        """The log is long but only grows, so it is read by pages while play goes on."""
        entries: list[bytes] = []
        for start in range(0, version, PAGE):
            async with in_time():
                entries += await self._redis.lrange(keys_of(id).log, start, min(start + PAGE, version) - 1)
        return Value("list", [entry.decode() for entry in entries])

    async def cursor(self, id: str) -> str | None:
        return (await self._store.cursors([id]))[0]

    async def restore(self, copy: Copy, *, replace: bool) -> bool:
        """False if the session is there in another state, and was left alone."""
        arguments: list[str | float] = [copy.cursor, "yes" if replace else "", time.time()]
        for name in Keys._fields:
            value = copy.keys.get(name, Value("hash", []))
            arguments += [value.type, value.expires_at or "", len(value.items), *value.items]
        await self._store.register(copy.id)
        async with in_time():
            return bool(await self._restore(keys_of(copy.id), arguments))
