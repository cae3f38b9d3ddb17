"""Deleting idle sessions, if the operator asks for that.

It is a sweep and not a lifetime on the keys, so that a move pays nothing for it and turning it off saves
every session at once. Any number of processes may sweep together.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import structlog

from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.connection import in_time, stop_if_cancelled
from stakehouse.store.directory import every_session_id
from stakehouse.store.formats.entries import unpack_entry
from stakehouse.store.keys import DAY, DIRECTORY, keys_of
from stakehouse.store.sessions import script

SWEEP_EVERY = 3600.0
PAUSE = 0.01  # Seconds between two sessions.

log = structlog.get_logger()


def made_at(session_id: str) -> float:
    """An id starts with the time at which its session was created or imported."""
    return int(session_id[:11], 16) / 1000


class Expiry:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._expire = redis.register_script(script("expire.lua"))

    @asynccontextmanager
    async def running(self, idle_days: int) -> AsyncIterator[None]:
        if not idle_days:  # Never, and not at once.
            yield
            return
        task = asyncio.create_task(self._keep_sweeping(idle_days))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _keep_sweeping(self, idle_days: int) -> None:
        while True:
            with suppress(Refusal):  # Redis is away. There is no hurry.
                await self.sweep(time.time() - idle_days * DAY)
            stop_if_cancelled()
            await asyncio.sleep(SWEEP_EVERY)

    async def sweep(self, cutoff: float) -> None:
        """Delete each session that nobody has made, played or restored since `cutoff`."""
        async for id in every_session_id(self._redis):
            try:
                last_move = await self.idle_move(id, cutoff)
                if last_move and await self.expire(id, last_move, cutoff):
                    log.info("idle session deleted", session=id)
            except (Refusal, ValueError) as error:  # One that cannot be read must not shield the rest.
                log.warning("session not checked for expiry", session=id, detail=str(error))
            stop_if_cancelled()
            await asyncio.sleep(PAUSE)

    async def idle_move(self, id: str, cutoff: float) -> str | None:
        """The id of the session's last move, if both are older than `cutoff`."""
        if made_at(id) >= cutoff:
            return None
        async with in_time():
            stored = await self._redis.lindex(keys_of(id).log, -1)
        move = unpack_entry(stored).move if stored else None
        return move.id if move and move.at.timestamp() < cutoff else None

    async def expire(self, id: str, last_move: str, cutoff: float) -> bool:
        """Its subscribers find out when their process next compares cursors."""
        async with in_time():
            deleted = bool(await self._expire(keys_of(id), [last_move, cutoff]))
            if deleted:
                await self._redis.zrem(DIRECTORY, id)
        return deleted
