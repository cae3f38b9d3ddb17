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

from stakehouse.store.embedded.programs import find_programs
from tests.support import releases

SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
STAKEHOUSE, LAST_RELEASE = "Stakehouse", "Stakehouse 1.1"
PEERS = BARE, YOGA, MERCURIUS = "bare ASGI", "Yoga", "Mercurius"
PEER_COMMANDS = {
    BARE: [sys.executable, "-m", "bench.peers.bare"],
    YOGA: ["node", "--no-warnings", "bench/peers/yoga.js"],
    MERCURIUS: ["node", "bench/peers/mercurius.js"],
}


class Server(NamedTuple):
    name: str
    port: int
    pid: int
    source: Path = Path()  # The checkout that it runs from.

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def children(self) -> list["Server"]:
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return [self._replace(pid=int(pid)) for each in lists for pid in each.read_text().split()]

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
        process.terminate()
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
def server(name: str, redis_url: str | None, program: Sequence[str] = ()) -> Iterator[Server]:
    """With no URL, Stakehouse runs its own Redis. `program` stands in for `python -m stakehouse`."""
    port = _free_port()
    with tempfile.TemporaryDirectory() as folder:
        store = ["--redis-url", redis_url] if redis_url else ["--data-dir", f"{folder}/data"]
        serve = ["serve", "--no-rate-limit", "--port", str(port), *store]
        command = [*(program or [sys.executable, "-m", "stakehouse"]), *serve]
        if name in PEERS:
            command = [*PEER_COMMANDS[name], str(port), str(redis_url)]
        env = releases.environment_for(Path(folder), "1.1") if name == LAST_RELEASE else {}
        with _running(name, command, port, SERVER_CORE, **env) as up:
            for child in up.children():
                os.sched_setaffinity(child.pid, {LOAD_CORE})
            yield up._replace(source=Path(folder)) if env else up
