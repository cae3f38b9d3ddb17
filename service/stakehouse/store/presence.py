"""Which tokens are connected to a session, on any process. It is no part of a session's state."""

import secrets
from collections.abc import Iterable

from redis.asyncio import Redis

from stakehouse.store.connection import in_time
from stakehouse.store.keys import channel_of, passing_key
from stakehouse.store.sessions import script

NEWS = "presence"  # Published where a move would publish its cursor.
LAPSES_AFTER_MS = 40_000  # How long a process that has died still counts.


class PresenceStore:
    def __init__(self, redis: Redis) -> None:
        self._script = redis.register_script(script("presence.lua"))
        self._process = secrets.token_hex(8)

    async def exchange(self, session_id: str, own: Iterable[str]) -> frozenset[str]:
        """Tell the ids of the tokens that are connected here, and learn those that are anywhere."""
        arguments: list[str | int] = [
            self._process,
            " ".join(sorted(own)),
            LAPSES_AFTER_MS,
            channel_of(session_id),
            NEWS,
        ]
        async with in_time():
            return frozenset(
                (await self._script([passing_key(session_id, "presence")], arguments)).decode().split()
            )
