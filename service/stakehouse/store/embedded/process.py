"""One Redis process: how it is configured, started and stopped."""

import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from stakehouse.store.embedded.errors import CannotStart

LOG_NAME = "server.log"
STOP_SECONDS = 1.5
POLL_SECONDS = 0.02
UNREADABLE = re.compile(rb"reading the append only file|AOF MANIFEST FILE ERROR")

OPTIONS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "maxmemory-policy": "noeviction",
    "aof-load-truncated": "no",  # It would drop the end of a damaged file, and say so only in its own log.
    # Snapshot formats differ between versions and makers. Every server reads plain commands.
    "save": "",
    "aof-use-rdb-preamble": "no",
}


def usual_memory_mb() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2**21


def spawn(
    program: Path, folder: Path, socket_path: Path, lock: int, more: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """Start a server in `folder`. It inherits `lock`, and so holds it for exactly as long as it lives."""
    options = {**OPTIONS, **more, "unixsocket": str(socket_path)}
    arguments = [word for name, value in options.items() for word in (f"--{name}", value)]
    # The child inherits this mask. Ctrl-C then passes it by, and it outlasts the service's last
    # writes, yet it stays in the process group for whoever kills that.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        with (folder / LOG_NAME).open("ab") as log:
            return subprocess.Popen(
                [program, *arguments],
                cwd=folder,
                env={**os.environ, "LC_ALL": "C"},  # Newer servers refuse a locale that is not installed.
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock],
            )
    except OSError as error:
        raise CannotStart(f"Cannot start {program} in {folder} ({error.strerror}).") from error
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def wait_until_ready(process: subprocess.Popen[bytes], socket_path: Path) -> bool:
    """False if it exits first. There is no deadline: loading takes as long as the data is large."""
    while process.poll() is None:
        if send(socket_path, b"PING") == b"+PONG":
            return True
        time.sleep(POLL_SECONDS)
    return False


def stopped_for_want_of_room(folder: Path) -> bool:
    """Redis exits with 1 for any fault, so only its last words can tell."""
    with suppress(OSError):
        return b"Can't recover from AOF write error" in (folder / LOG_NAME).read_bytes()[-200:]
    return False


def could_not_load(folder: Path) -> bool:
    """Damage can keep a file's framing, and yet spoil a command's name or the manifest."""
    with suppress(OSError):
        return bool(UNREADABLE.search((folder / LOG_NAME).read_bytes()[-1000:]))
    return False


def stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()  # Every acknowledged write is on disk already.
        process.wait()


def send(socket_path: Path, command: bytes) -> bytes:
    """The server's one-line reply, or nothing if there is none."""
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(1)
        try:
            connection.connect(str(socket_path))
            connection.sendall(command + b"\r\n")
            return connection.recv(256).strip()
        except OSError:
            return b""
