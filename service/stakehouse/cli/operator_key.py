"""`stakehouse operator-key`, and finding that key for the other commands."""

import os
from contextlib import suppress
from typing import Annotated

import typer
from redis.asyncio import Redis

from stakehouse.cli.output import Failure, say
from stakehouse.cli.stores import DataDir, RedisUrl, ask, opened_store
from stakehouse.store.connection import reason
from stakehouse.store.keys import DIRECTORY
from stakehouse.store.operator_key import make_key, read_key
from stakehouse.store.topologies import REDIS_ERRORS

PATIENCE_SECONDS = 2


def operator_key(
    data_dir: DataDir = None,
    redis_url: RedisUrl = "",
    replace: Annotated[
        bool, typer.Option("--replace", help="Make a new key. The old one stops working.")
    ] = False,
) -> None:
    """Print the operator key."""
    if given := os.environ.get("STAKEHOUSE_OPERATOR_KEY", "").strip():
        if replace:
            raise Failure("The key is STAKEHOUSE_OPERATOR_KEY, so change that and restart the service.")
        say(given)
        return
    with opened_store(redis_url, data_dir, create=False) as (url, place):
        try:
            say(ask(url, lambda redis: make_key(redis, replace=replace), PATIENCE_SECONDS))
        except REDIS_ERRORS as error:
            raise Failure(f"The store at {place} failed ({reason(error) or 'no answer'}).") from error


def stored_key(redis_url: str) -> str:
    with suppress(ValueError, *REDIS_ERRORS):  # The service says so if it needs a key.
        return ask(redis_url, read_key, PATIENCE_SECONDS) or ""
    return ""


def made_key(redis_url: str) -> tuple[str | None, bool]:
    """The key, and whether it is newer than the games. If Redis is not there yet, it is made later."""

    async def make(redis: Redis) -> tuple[str | None, bool]:
        if kept := await read_key(redis):
            return kept, False
        return await make_key(redis), bool(await redis.exists(DIRECTORY))

    with suppress(*REDIS_ERRORS):
        return ask(redis_url, make, PATIENCE_SECONDS)
    return None, False


def will_be_new(redis_url: str) -> bool:
    """Whether a service on this store has yet to make its key."""
    with suppress(*REDIS_ERRORS):
        return not (os.environ.get("STAKEHOUSE_OPERATOR_KEY") or ask(redis_url, read_key, PATIENCE_SECONDS))
    return False
