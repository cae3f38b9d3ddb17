"""Finding and mending damage to the append-only files, in which the embedded server keeps the games."""

import json
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import structlog

from stakehouse.store.embedded.errors import CannotStart
from stakehouse.store.embedded.loss import games_lost, is_being_restored, was_used

FILES = "appendonlydir"
MANIFEST = "appendonly.aof.manifest"
SIZES = "sizes.json"
COUNT, LENGTH = re.compile(rb"\*(\d+)\r\n"), re.compile(rb"\$(\d+)\r\n")
CUT_HEADER = re.compile(rb"([*$]\d*\r?)?")

log = structlog.get_logger()


def sizes_in(folder: Path) -> dict[str, int]:
    with suppress(FileNotFoundError):  # A rewrite has just replaced them.
        return {file.name: file.stat().st_size for file in (folder / FILES).glob("*.aof")}
    return {}


def are_gone(folder: Path) -> bool:
    while True:
        files = _in_order(folder / FILES)
        whole = files and all(file.exists() for file in files)
        if files == _in_order(folder / FILES):  # Or else a rewrite has begun or ended meanwhile.
            return not whole


def note_sizes(folder: Path, sizes: dict[str, int]) -> None:
    """A file that is cut between two moves looks whole, so only its former size can tell."""
    with suppress(OSError):  # The disk may be full.
        (folder / f"{SIZES}.new").write_text(json.dumps(sizes))
        (folder / f"{SIZES}.new").replace(folder / SIZES)


def mend(folder: Path, *, failed_to_load: bool) -> bool:
    """Cut a damaged end back to the last whole move, keep a copy and say so. False if nothing was amiss.

    The files are read through only if there is a reason to, since that is slow.
    """
    noted = {}
    with suppress(OSError, ValueError):
        noted = json.loads((folder / SIZES).read_text())
    files = _in_order(folder / FILES)
    _refuse_if_gone(folder, files, noted)
    short = [file for file in files if file.stat().st_size < noted.get(file.name, 0)]
    for file in files if short or failed_to_load else []:
        content = file.read_bytes()
        whole = _whole_length(content.rstrip(b"\0"))
        if whole == len(content) and file not in short:
            continue
        if whole is None or file != files[-1]:
            raise games_lost(folder.parent, f"{file} is damaged before its end, and is left as it is")
        _cut(folder, file, whole, noted.get(file.name, 0))
        return True
    return False


def _refuse_if_gone(folder: Path, files: list[Path], noted: dict[str, int]) -> None:
    """Redis would start empty, and say nothing."""
    holds_games = any(sizes_in(folder).values())
    if holds_games and not any(file.name.endswith(".incr.aof") for file in files):
        raise games_lost(
            folder.parent, f"{folder / FILES} holds games, but its {MANIFEST} is missing or cut short"
        )
    if missing := [file for file in files if not file.exists()]:
        raise games_lost(folder.parent, f"{missing[0]} held games and is gone")
    if files:
        emptied = not holds_games and any(noted.get(file.name) for file in files)
    else:
        emptied = bool(noted or was_used(folder.parent)) and not is_being_restored(folder.parent)
    if emptied:
        raise games_lost(folder.parent, f"{folder / FILES} held games, and its files are gone or empty")


def set_aside(folder: Path) -> None:
    kept = _place_for_damaged(folder)
    try:
        (folder / SIZES).unlink(missing_ok=True)
        if (folder / FILES).exists():
            (folder / FILES).rename(kept)
            log.warning("What was left of the games' files is kept.", copy=str(kept))
    except OSError as error:
        raise CannotStart(f"Cannot move {folder / FILES} ({error.strerror}), so move it away.") from error


def _place_for_damaged(folder: Path) -> Path:
    return folder / f"damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


def _cut(folder: Path, file: Path, whole: int, size_before: int) -> None:
    kept = _place_for_damaged(folder)
    try:
        shutil.copytree(folder / FILES, kept)
        with file.open("r+b") as opened:
            opened.truncate(whole)
    except OSError as error:
        raise CannotStart(
            f"{file} is damaged, and no copy can be kept ({error}), so make room first."
        ) from error
    note_sizes(folder, sizes_in(folder))
    if size_before > whole:
        lost = f"At least {size_before - whole:,} bytes of the latest moves are gone, so look for a backup."
    elif size_before:
        lost = "A crash or a power cut leaves it so, and then no answered move is lost."
    else:
        lost = "Its former size is not known, so check whether the tables have their latest moves."
    log.warning(
        f"The games' file was damaged at its end. Every whole move in it is recovered. {lost}", copy=str(kept)
    )


def _in_order(files: Path) -> list[Path]:
    with suppress(OSError, UnicodeError):
        names = re.findall(r"file (\S+\.aof) seq \d+ type [bi]", (files / MANIFEST).read_text())
        return [files / name for name in names]
    return []


def _whole_length(content: bytes) -> int | None:
    """Where the last whole command or transaction ends. None if what follows is more than a cut-off start."""
    whole, at, in_transaction = 0, 0, False
    while count := COUNT.match(content, at):
        at = count.end()
        for word in range(int(count[1])):
            if not (length := LENGTH.match(content, at)):
                return whole if CUT_HEADER.fullmatch(content, at) else None
            at = length.end() + int(length[1]) + 2
            if at > len(content):
                return whole
            if not word and (name := content[length.end() : at - 2].upper()) in (b"MULTI", b"EXEC"):
                in_transaction = name == b"MULTI"
        if not in_transaction:
            whole = at
    return whole if CUT_HEADER.fullmatch(content, at) else None
