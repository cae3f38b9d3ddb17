"""Starts the servers on one core, and leaves the other to Redis and the load."""

import asyncio
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from stakehouse.store.embedded import find_programs
from tests.support import first_release

SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
STAKEHOUSE, BARE, STRAWBERRY, YOGA, MERCURIUS = (
    "Stakehouse",
    "bare ASGI",
    "plain Strawberry",
    "Yoga",
    "Mercurius",
)
FIRST_RELEASE = "Stakehouse 1.0"
PEERS = (BARE, STRAWBERRY, YOGA, MERCURIUS)
SERVE = "serve --no-rate-limit --port {port} --redis-url {redis}"
COMMANDS = {
    STAKEHOUSE: f"python -m stakehouse {SERVE}",
    FIRST_RELEASE: f"python -m stakehouse {SERVE}",
    BARE: "python -m bench.peers.bare {port} {redis}",
    STRAWBERRY: "python -m bench.peers.plain_strawberry {port} {redis}",
    YOGA: "node --no-warnings bench/peers/yoga.js {port} {redis}",
    MERCURIUS: "node bench/peers/mercurius.js {port} {redis}",
}


class Server(NamedTuple):
    name: str
    port: int
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    async def until_idle(self) -> None:
        used = -1.0
        while used + 0.01 < (used := self.cpu_seconds()):  # noqa: ASYNC110  Only /proc can say.
            await asyncio.sleep(0.2)

    def memory_kb(self) -> int:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") // 1024


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def _running(name: str, command: list[str], port: int, core: int, **env: str) -> Iterator[Server]:
    process = subprocess.Popen(
        ["taskset", "-c", str(core), *command],
        stdout=subprocess.DEVNULL,
        env={**os.environ, "NODE_ENV": "production", **env},
    )
    try:
        while process.poll() is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        if process.poll() is not None:
            raise RuntimeError(f"{name} did not start.")
        yield Server(name, port, process.pid)
    finally:
        process.kill()
        process.wait()


@contextmanager
def redis() -> Iterator[str]:
    """One Redis for all, with the append-only file synced each second."""
    port = _free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = f"--bind 127.0.0.1 --port {port} --appendonly yes --auto-aof-rewrite-percentage 0".split()
        with _running(
            "Redis", [str(find_programs()[0]), *options, "--save", "", "--dir", folder], port, LOAD_CORE
        ):
            yield f"redis://127.0.0.1:{port}"


@contextmanager
def server(name: str, redis_url: str, program: Sequence[str] = ()) -> Iterator[Server]:
    """`program` stands in for `python -m stakehouse`."""
    port = _free_port()
    command = COMMANDS[name].format(port=port, redis=redis_url).split()
    if command[0] == "python":
        command = [*program, *command[3:]] if program else [sys.executable, *command[1:]]
    with tempfile.TemporaryDirectory() as folder:
        env = first_release.environment_for(Path(folder)) if name == FIRST_RELEASE else {}
        with _running(name, command, port, SERVER_CORE, **env) as up:
            yield up
