"""Sole use of a data directory.

Two file locks, which the kernel frees however their holder ends, tell who is there: the service
holds one, and its server the other. The second without the first is a server that was left behind.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from stakehouse.store.embedded import loss, process
from stakehouse.store.embedded.errors import CannotStart
from stakehouse.store.embedded.running import ADDRESS_NAME

if sys.platform != "win32":
    import fcntl

LONGEST_SOCKET_PATH = 100  # In bytes. macOS allows 103 and Linux 107.
LEFT_OVER_SECONDS = 10


@dataclass(frozen=True)
class Folder:
    path: Path
    socket_path: Path
    server_lock: int


@contextmanager
def claim(data_dir: Path) -> Iterator[Folder]:
    """The server's folder inside `data_dir`, with no other service or server using it."""
    path = data_dir / "redis"
    with ExitStack() as held:
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not _lock(held.enter_context((path / "service.lock").open("ab"))):
                raise CannotStart(
                    f"Another Stakehouse is using {data_dir}, so stop that one or choose another --data-dir."
                )
            server_lock = held.enter_context((path / "server.lock").open("a+b", buffering=0))
            _stop_left_over(server_lock, data_dir)
            socket_path = held.enter_context(_socket_path(path))
            (path / ADDRESS_NAME).unlink(missing_ok=True)  # Another program may have that port by now.
            server_lock.truncate(0)
            server_lock.write(bytes(socket_path))
            if loss.was_used(data_dir):  # The log may be the only sign of that.
                loss.note_use(data_dir)
            (path / process.LOG_NAME).write_bytes(b"")
        except OSError as error:
            raise CannotStart(
                f"Cannot write to {data_dir} ({error.strerror}), so choose another --data-dir."
            ) from error
        yield Folder(path, socket_path, server_lock.fileno())


def _lock(file: BinaryIO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _stop_left_over(server_lock: BinaryIO, data_dir: Path) -> None:
    # Asked through its socket, because a recorded process id may be someone else's by now.
    server_lock.seek(0)
    its_socket = Path(os.fsdecode(server_lock.read()))
    deadline = time.monotonic() + LEFT_OVER_SECONDS
    while not _lock(server_lock):
        if time.monotonic() > deadline:
            raise CannotStart(
                f"A Redis from an earlier run still holds {data_dir} and does not answer, "
                "so end that process and start again."
            )
        process.send(its_socket, b"SHUTDOWN")
        time.sleep(process.POLL_SECONDS)


@contextmanager
def _socket_path(folder: Path) -> Iterator[Path]:
    beside_the_data = folder / "server.sock"
    if len(bytes(beside_the_data)) <= LONGEST_SOCKET_PATH:
        yield beside_the_data
    else:
        # Not TMPDIR, which can be too long as well.
        with TemporaryDirectory(prefix="stakehouse-", dir="/tmp") as private:
            yield Path(private, "server.sock")
