"""What both Python peers do, which is what `toy.js` does: no tokens, rules or log."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import uvicorn
from msgspec import json
from redis.asyncio import BlockingConnectionPool, Redis

redis: Any = Redis.from_pool(BlockingConnectionPool.from_url(sys.argv[2], max_connections=64))


async def state_of(id: str) -> Any:
    return json.decode(await redis.get(f"toy:{id}"))


async def adjust(id: str, delta: int) -> Any:
    state = await state_of(id)
    state["change"]["version"] += 1
    state["change"]["stakes"] += delta
    pipeline = redis.pipeline(transaction=False).set(f"toy:{id}", json.encode(state))
    await pipeline.publish(f"toy:{id}", json.encode(state["change"])).execute()
    return state["change"]


class Changes:
    """One subscriber connection for the process, which hands each change to `tell` once."""

    def __init__(self, tell: Callable[[str, bytes], Awaitable[None]]) -> None:
        self._tell = tell
        self._followed: set[str] = set()
        self._pubsub = redis.pubsub(ignore_subscribe_messages=True)
        self._listening: asyncio.Task[None] | None = None
        self._subscribing = asyncio.Lock()

    async def follow(self, id: str) -> bytes:
        """Gives the present stakes."""
        async with self._subscribing:
            if id not in self._followed:
                self._followed.add(id)
                await self._pubsub.subscribe(f"toy:{id}")
                self._listening = self._listening or asyncio.create_task(self._listen())
        return json.encode((await state_of(id))["change"])

    async def _listen(self) -> None:
        while True:
            if message := await self._pubsub.get_message(timeout=None):
                await self._tell(message["channel"][4:].decode(), message["data"])


def serve(app: Any) -> None:
    uvicorn.run(app, port=int(sys.argv[1]), lifespan="off", log_level="error", ws_per_message_deflate=False)
