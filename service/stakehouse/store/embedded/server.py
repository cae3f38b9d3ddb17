"""Keeping a server running for as long as the service does."""

import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from urllib.parse import quote

import structlog

from stakehouse.store.embedded import damage, loss, process
from stakehouse.store.embedded.errors import CannotStart, GamesLost
from stakehouse.store.embedded.folder import Folder, claim
from stakehouse.store.embedded.programs import find_programs

WATCH_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 10
LAST_WRITE_SECONDS = 3
LEAST_FREE_BYTES = 2**20
# Redis exits when it cannot write its file. Wanting a standby makes it refuse writes and go on reading.
READ_ONLY = "min-replicas-to-write"

log = structlog.get_logger()


@contextmanager
def embedded_server(
    data_dir: Path, memory_mb: int | None = None, *, restoring: bool = False
) -> Iterator[str]:
    """Run a durable server on `data_dir`, and give its URL once it has loaded the data.

    For `restoring`, files that cannot be loaded are set aside, and it starts empty.
    """
    programs, data_dir = find_programs(), data_dir.absolute()
    with claim(data_dir) as folder, loss.restoring(data_dir) if restoring else nullcontext():
        launch = partial(_Keeper, programs, folder, memory_mb or process.usual_memory_mb())
        if not restoring:
            loss.refuse_unfinished_restore(data_dir)
        try:
            keeper = launch()
        except GamesLost:
            if not restoring:
                raise
            damage.set_aside(folder.path)
            keeper = launch()
        loss.note_use(data_dir)
        keeper.start()
        try:
            yield f"unix://{quote(bytes(folder.socket_path))}"
        finally:
            keeper.finished.set()
            keeper.join()


class _Keeper(threading.Thread):
    """Starts the server, starts it again if it stops, and keeps it from writing to a full disk."""

    def __init__(self, programs: list[Path], folder: Folder, memory_mb: int) -> None:
        super().__init__(name="redis")
        self.finished = threading.Event()
        self._programs, self._folder, self._memory_mb = programs, folder, memory_mb
        self._disk_full, self._room_wanted = False, LEAST_FREE_BYTES
        self._sizes: dict[str, int] = {}
        self._server = self._launch()

    def run(self) -> None:
        pause = WATCH_SECONDS
        while not self.finished.wait(pause):
            if self._server.poll() is None:
                pause = WATCH_SECONDS
                if self._disk_has_changed():
                    process.send(
                        self._folder.socket_path, f"CONFIG SET {READ_ONLY} {self._disk_full:d}".encode()
                    )
                self._write_again_if_deleted()
                self._note_sizes()
                continue
            log.warning("Redis stopped; starting it again", log=str(self._folder.path / process.LOG_NAME))
            if process.stopped_for_want_of_room(self._folder.path):  # For a write larger than what is left.
                self._room_wanted = shutil.disk_usage(self._folder.path).free + LEAST_FREE_BYTES
            pause = min(pause * 2, LONGEST_PAUSE_SECONDS)
            try:
                self._server = self._launch()
            except CannotStart as error:
                log.error(str(error))
        self._wait_until_written_again()
        process.stop(self._server)
        self._note_sizes()

    def _launch(self) -> subprocess.Popen[bytes]:
        folder = self._folder.path
        self._disk_has_changed()
        damage.mend(folder, failed_to_load=False)
        server = self._first_that_loads()
        if not server and damage.mend(folder, failed_to_load=True):
            server = self._first_that_loads()
        if not server:
            reason = f"Redis stopped as it started; the reason is in {folder / process.LOG_NAME}"
            if process.could_not_load(folder):
                raise loss.games_lost(folder.parent, reason)
            raise CannotStart(f"{reason}.")
        return server

    def _first_that_loads(self) -> subprocess.Popen[bytes] | None:
        """A server that cannot read the data leaves it untouched, so the next one may try."""
        folder = self._folder
        options = {"maxmemory": f"{self._memory_mb}mb", READ_ONLY: f"{self._disk_full:d}"}
        for program in self._programs:
            server = process.spawn(program, folder.path, folder.socket_path, folder.server_lock, options)
            try:
                if process.wait_until_ready(server, folder.socket_path):
                    return server
            except BaseException:
                process.stop(server)
                raise
        return None

    def _disk_has_changed(self) -> bool:
        was_full = self._disk_full
        self._disk_full = shutil.disk_usage(self._folder.path).free < self._room_wanted
        if self._disk_full and not was_full:
            log.error(
                "The disk is full. Games can be read, but no move is taken until there is room.",
                folder=str(self._folder.path),
            )
        elif was_full and not self._disk_full:
            self._room_wanted = LEAST_FREE_BYTES
            log.warning("The disk has room again, and moves are taken.")
        return was_full != self._disk_full

    def _write_again_if_deleted(self) -> None:
        """Redis would go on writing to a file that has no name, and so lose everything when it stops."""
        if self._disk_full or not damage.are_gone(self._folder.path):
            return
        if process.send(self._folder.socket_path, b"BGREWRITEAOF").startswith(b"+"):
            log.warning("The games' files were deleted, and are being written again from memory.")

    def _wait_until_written_again(self) -> None:
        """Until then the games are only in memory."""
        until = time.monotonic() + LAST_WRITE_SECONDS
        while damage.are_gone(self._folder.path) and self._server.poll() is None and time.monotonic() < until:
            self._write_again_if_deleted()
            time.sleep(process.POLL_SECONDS)

    def _note_sizes(self) -> None:
        if (sizes := damage.sizes_in(self._folder.path)) != self._sizes:
            damage.note_sizes(self._folder.path, sizes)
            self._sizes = sizes
