"""When each webhook on the server is next looked at, so that what one process leaves undone another does.

It is only a reminder. What is due is decided under the session's own hash tag, so a spare look is harmless.
"""

import time
from collections.abc import Sequence
from typing import Any

from stakehouse.store.connection import in_time
from stakehouse.store.deliveries import Route
from stakehouse.store.keys import SCHEDULE


class Schedule:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    async def put(self, routes: Sequence[Route], seconds_from_now: float) -> None:
        if routes:
            due = time.time() + seconds_from_now
            async with in_time():
                await self._redis.zadd(SCHEDULE, {" ".join(route): due for route in routes})

    async def remove(self, route: Route) -> None:
        async with in_time():
            await self._redis.zrem(SCHEDULE, " ".join(route))

    async def due(self, most: int) -> list[Route]:
        async with in_time():
            found = await self._redis.zrangebyscore(SCHEDULE, "-inf", time.time(), 0, most)
        return [Route(*member.decode().split()) for member in found]
