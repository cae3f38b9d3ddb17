"""Real processes for tests: a Redis, and `stakehouse serve`."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx
import redis

from stakehouse.store.embedded.programs import find_programs
from tests.support.fork_server import Fork, can_fork

STAKEHOUSE = (sys.executable, "-m", "stakehouse")
# A `program` that is never forked, for when the start itself is under test.
FRESH = (Path(sys.executable).with_name("stakehouse"),)
STAND_INS = "stand-in-tunnels"  # The one folder on the PATH of a service that shares.

redis_programs = cache(find_programs)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} seconds"
        time.sleep(0.02)
    return value


def environment(**extra):
    """This process's environment, without the developer's own Stakehouse settings."""
    ours = re.compile(r"STAKEHOUSE_.*|PORT|(REDIS|VALKEY)\w*_UR[LI]")
    return {name: value for name, value in os.environ.items() if not ours.fullmatch(name)} | extra


def spawn(command, cwd, env, stdout, stderr):
    """Start it in a session of its own, with its output appended to these files."""
    command = [str(word) for word in command]
    if any(word.startswith(("--share", "STAKEHOUSE_SHARE")) for word in [*command, *env]):
        assert re.fullmatch(f"[^:]*/{STAND_INS}", env["PATH"]), "It could open a real tunnel."
    with stdout.open("ab") as out, stderr.open("ab") as errors:
        if can_fork(command, env):
            return Fork(command, cwd, env, stdout, stderr)
        streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": errors}
        return subprocess.Popen(command, cwd=cwd, env=env, start_new_session=True, **streams)


class Process:
    """A server in a process group and a scratch folder of its own. `with` starts it and cleans up.

    Inside the block it can be stopped and started again, on the same port and the same data.
    """

    patience = 30

    def __init__(self, env=None):
        self.port = free_port()
        self.env = environment(**(env or {}))
        self._scratch = tempfile.TemporaryDirectory(prefix="stakehouse-test-")
        self.folder = Path(self._scratch.name)
        self.process = None

    def command(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    def launch(self):
        """Start it without waiting."""
        output = self.folder / "output"
        self.process = spawn(self.command(), self.folder, self.env, output, output)

    def wait_until_ready(self):
        eventually(lambda: self.process.poll() is not None or self.is_ready(), self.patience)
        assert self.process.poll() is None, f"it stopped as it started:\n{self.printed()}"

    def start(self):
        self.launch()
        self.wait_until_ready()

    def stop(self):
        """Ask it to stop, as an init system does, then kill whatever is left."""
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()

    def kill(self):
        """End it and its children at once, as a crash of the machine would."""
        with suppress(ProcessLookupError, PermissionError):  # macOS raises the second for an ended group.
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def printed(self):
        return (self.folder / "output").read_text(errors="replace")

    def close(self):
        if self.process:
            self.stop()
        self._scratch.cleanup()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_):
        self.close()


class RedisServer(Process):
    """A Redis on loopback. Its append-only file is never synced, which is quick and which `serve` accepts."""

    def __init__(self, *options):
        super().__init__()
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}"

    def command(self):
        keeping = ["--save", "", "--appendonly", "yes", "--appendfsync", "no"]
        return [redis_programs()[0], "--bind", "127.0.0.1", "--port", self.port, *keeping, *self.options]

    def is_ready(self):
        with redis.Redis.from_url(self.url) as client:
            try:
                return client.ping()
            except redis.AuthenticationError:
                return True
            except redis.ConnectionError:
                return False


class Service(Process):
    """`stakehouse serve`, on its embedded Redis unless the flags hold a --redis-url."""

    def __init__(self, *flags, rate_limit=False, env=None, program=STAKEHOUSE):
        super().__init__(env)
        self.program = program
        self.flags = [*flags, *([] if rate_limit else ["--no-rate-limit"])]
        self.data_dir = Path(self.env.setdefault("STAKEHOUSE_DATA_DIR", str(self.folder / "data")))
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/graphql"

    def command(self):
        return [*self.program, "serve", "--port", self.port, *self.flags]

    def is_ready(self):
        try:
            # Plain HTTP: verify=False only saves loading the certificates at each poll.
            return httpx.get(f"{self.url}/readyz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False
