"""Storing a whole session at once.

Its history goes in by pages, so that Redis serves other tables between them, and under an expiry, so that a
crash leaves nothing for long. The session exists only from the last step, which writes its state.
"""

from collections.abc import Sequence
from typing import Any

from redis.asyncio import Redis

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.store.connection import in_time
from stakehouse.store.formats import pack
from stakehouse.store.keys import keys_of
from stakehouse.store.records import Session
from stakehouse.store.sessions import Store, script

PAGE = 200
STAGED_FOR = 3600  # Seconds.


class ImportStore:
    def __init__(self, redis: Redis, store: Store) -> None:
        self._redis: Any = redis
        self._store = store
        self._stage = redis.register_script(script("stage_import.lua"))
        self._finish: Any = redis.register_script(script("finish_import.lua"))

    async def add(self, session: Session, log: Sequence[bytes], past_scenes: Sequence[bytes]) -> None:
        """The entries and the scenes are in order, and packed already."""
        keys = keys_of(session.id)
        for start in range(0, len(log), PAGE):
            async with in_time():
                await self._stage([keys.log], [start, STAGED_FOR, *log[start : start + PAGE]])
        for start in range(0, len(past_scenes), PAGE):
            page = dict(enumerate(past_scenes[start : start + PAGE], start + 1))
            async with in_time(), self._redis.pipeline(transaction=True) as together:
                await together.hset(keys.scenes, mapping=page).expire(keys.scenes, STAGED_FOR).execute()

        await self._store.register(session.id)
        state = [session.cursor, pack(session.game), pack(session.tokens)]
        async with in_time():
            whole = await self._finish(keys[:3], [len(log), len(past_scenes), *state])
        if not whole:
            await self._store.delete(session)
            raise Refusal(Code.UNAVAILABLE, "The store lost part of the import as it arrived. Try again.")
