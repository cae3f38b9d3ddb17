"""Telling a data directory that has lost its games from a new one, and clearing it for a restore."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.embedded import process
from stakehouse.store.embedded.errors import CannotStart, GamesLost

IN_USE = "in-use"  # Beside the server's folder, so that it outlasts that.
RESTORING = "restoring"


def note_use(data_dir: Path) -> None:
    with suppress(OSError):  # The disk may be full.
        (data_dir / IN_USE).touch()


def was_used(data_dir: Path) -> bool:
    if (data_dir / IN_USE).exists() or Rotation(data_dir).newest_first():
        return True
    with suppress(OSError):  # The only sign that every release leaves.
        return b"ready to accept connections" in (data_dir / "redis" / process.LOG_NAME).read_bytes().lower()
    return False


def games_lost(data_dir: Path, what_happened: str) -> GamesLost:
    newest = next(iter(Rotation(data_dir).newest_first()), "BACKUP")
    command = shlex.join(["stakehouse", "restore", str(newest), "--data-dir", str(data_dir)])
    return GamesLost(
        f"{what_happened}. To bring the games back from a backup, run `{command}`. "
        "To start with none, choose another --data-dir."
    )


def is_being_restored(data_dir: Path) -> bool:
    return (data_dir / RESTORING).exists()


def refuse_unfinished_restore(data_dir: Path) -> None:
    if is_being_restored(data_dir):
        raise games_lost(data_dir, f"A restore into {data_dir} did not finish")


@contextmanager
def restoring(data_dir: Path) -> Iterator[None]:
    """Until this ends well the directory stays lost, or half a restore would pass for all the games."""
    try:
        (data_dir / RESTORING).touch()
    except OSError as error:
        raise CannotStart(f"Cannot write to {data_dir} ({error.strerror}), so mend that first.") from error
    yield
    (data_dir / RESTORING).unlink()
