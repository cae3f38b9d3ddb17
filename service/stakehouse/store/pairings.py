"""Pairing codes that are waiting to be used. A code is too short to name its session, so they lie apart."""

from redis.asyncio import Redis

from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.moves.table.tokens import CreateToken
from stakehouse.store.connection import in_time
from stakehouse.store.formats.values import pack, unpack
from stakehouse.store.keys import pairing_key


class PendingPairing(Shape):
    """The token that a code is good for, as long as the token that made the code still lives."""

    session_id: str
    maker_hash: str
    move: CreateToken


class PendingPairings:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def put(self, code_hash: str, pending: PendingPairing, seconds: int) -> bool:
        async with in_time():
            return bool(await self._redis.set(pairing_key(code_hash), pack(pending), ex=seconds, nx=True))

    async def take(self, code_hash: str) -> PendingPairing | None:
        async with in_time():
            stored = await self._redis.getdel(pairing_key(code_hash))
        return unpack(PendingPairing, stored) if isinstance(stored, bytes) else None
