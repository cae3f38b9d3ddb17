"""Opening the store, for commands that go straight to it."""

import asyncio
import os
import re
import shlex
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from redis.asyncio import Redis

from stakehouse.cli.files import data_folder
from stakehouse.cli.options import is_flag, outrank
from stakehouse.cli.output import Failure
from stakehouse.logs import configure_logs
from stakehouse.rules.base.refusals import Refusal
from stakehouse.settings import LogFormat
from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.connection import connect
from stakehouse.store.embedded.running import holds_a_store, running_server
from stakehouse.store.embedded.server import embedded_server
from stakehouse.store.urls import describe

HOSTS_REDIS = re.compile(r"(REDIS|VALKEY)\w*_UR[LI]")  # Also REDIS_TLS_URL, REDISCLOUD_URL and the like.
Answer = TypeVar("Answer")


def _outrank_others(context: typer.Context, folder: Path | None) -> Path | None:
    outrank(context, "data_dir", ["STAKEHOUSE_URL", "STAKEHOUSE_REDIS_URL", *_hosts_redis()])
    return folder


DataDir = Annotated[
    Path | None,
    typer.Option(
        envvar="STAKEHOUSE_DATA_DIR",
        help="As for `serve`, which may be running.",
        readable=False,
        callback=_outrank_others,
    ),
]
RedisUrl = Annotated[
    str, typer.Option(envvar="STAKEHOUSE_REDIS_URL", help="As for `serve`. The flag wins over --data-dir.")
]


def redis_to_serve(context: typer.Context, named: str | None, data_dir: Path | None) -> str | None:
    """--data-dir chooses the embedded store. Its variable does not, since the Docker image always sets it."""
    if (named or "").strip() and is_flag(context, "data_dir") and not is_flag(context, "redis_url"):
        # Release 1.1 took the Redis, so obeying the flag could hide the games.
        raise Failure(
            "STAKEHOUSE_REDIS_URL is set, and --data-dir is given too. Which store is meant? "
            "For that Redis, drop --data-dir. For the folder, unset STAKEHOUSE_REDIS_URL. "
            + _how_to_move(data_folder(data_dir))
        )
    outrank(context, "data_dir", _hosts_redis())
    return chosen_redis(named, data_dir)


def _how_to_move(folder: Path) -> str:
    return (
        f"To move the folder's games to the Redis, run `stakehouse backup games.gz {flag_for(None, folder)}` "
        "and then `stakehouse restore games.gz --redis-url URL`, with its URL."
    )


def flag_for(redis_url: str | None, data_dir: Path | None) -> str:
    """What names this store in a printed command, which must show no password."""
    if not redis_url:
        return shlex.join(["--data-dir", str(data_folder(data_dir))])
    return shlex.join(["--redis-url", redis_url if redis_url == describe(redis_url) else "URL"])


def chosen_redis(named: str | None, data_dir: Path | None) -> str | None:
    """The Redis that was named, or else the host's. None means the embedded store."""
    if named := (named or "").strip():
        return named
    if not (offered := _hosts_redis()):
        return None
    folder = data_folder(data_dir)
    name = "REDIS_URL" if "REDIS_URL" in offered else min(offered)
    choose = (
        f"Which store is meant? For that Redis, set STAKEHOUSE_REDIS_URL to the value of {name}. "
        f"For the folder, unset {name} or add {flag_for(None, folder)}."
    )
    if _holds_games(folder):
        raise Failure(f"{name} is set, and {folder} also holds games. {choose} {_how_to_move(folder)}")
    if name != "REDIS_URL":
        raise Failure(f"{name} is set, and may or may not be for Stakehouse. {choose}")
    return offered[name]


def _hosts_redis() -> dict[str, str]:
    return {
        name: url.strip() for name, url in os.environ.items() if HOSTS_REDIS.fullmatch(name) and url.strip()
    }


def _holds_games(folder: Path) -> bool:
    """Whether a session was ever written there. Starting the store to ask it could change its files."""
    try:
        for file in folder.glob("redis/*/*.aof"):
            with file.open("rb") as commands:
                if any(line.startswith(b"stakehouse:{") for line in commands):
                    return True
        return bool(Rotation(folder).newest_first())  # Its backups may be all that is left.
    except OSError as error:
        raise Failure(f"Cannot tell whether {folder} holds games: {error.strerror}.") from error


def ask(url: str, question: Callable[[Redis], Awaitable[Answer]], within: float | None = None) -> Answer:
    async def connected() -> Answer:
        async with asyncio.timeout(within), connect(url) as redis:
            return await question(redis)

    return asyncio.run(connected())


def run_on(url: str, place: str, job: Callable[[Redis], Awaitable[int]]) -> int:
    try:
        return ask(url, job)
    except Refusal as refusal:
        raise Failure(
            f"The store at {place} failed as shown above. Mend that and run this again."
        ) from refusal


@contextmanager
def opened_store(named: str, data_dir: Path | None, *, create: bool) -> Iterator[tuple[str, str]]:
    configure_logs(LogFormat.TEXT, None)  # Onto standard error, and so out of a piped backup.
    if url := chosen_redis(named, data_dir):
        try:
            connect(url)  # Only checks the URL.
        except ValueError as error:
            raise Failure(str(error)) from None
        yield url, describe(url)
        return
    folder = data_folder(data_dir)
    if not create and not holds_a_store(folder):
        raise Failure(
            f"There are no games in {folder}, "
            "so give the service's --data-dir (STAKEHOUSE_DATA_DIR) or --redis-url."
        )
    running = running_server(folder)
    with nullcontext(running) if running else embedded_server(folder) as url:
        yield url, str(folder)
