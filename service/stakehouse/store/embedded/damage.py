"""Finding and mending damage to the append-only files, in which the embedded server keeps the games."""

import json
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import structlog

from stakehouse.store.embedded.errors import CannotStart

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
    if not files and any(sizes_in(folder).values()):  # Redis would start empty, and say nothing.
        raise CannotStart(
            f"{folder / FILES} holds games, but its {MANIFEST} is missing or names none of them, "
            "so put that file back or restore a backup into a new --data-dir."
        )
    short = [file for file in files if file.stat().st_size < noted.get(file.name, 0)]
    for file in files if short or failed_to_load else []:
        content = file.read_bytes()
        whole = _whole_length(content.rstrip(b"\0"))
        if whole == len(content) and file not in short:
            continue
        if whole is None or file != files[-1]:
            raise CannotStart(
                f"{file} is damaged before its end, and is left as it is, "
                "so restore a backup into a new --data-dir."
            )
        _cut(folder, file, whole, noted.get(file.name, 0))
        return True
    return False


def _cut(folder: Path, file: Path, whole: int, size_before: int) -> None:
    kept = folder / f"damaged-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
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
    with suppress(OSError):
        names = re.findall(r"file (\S+\.aof) seq \d+ type [bi]", (files / MANIFEST).read_text())
        return [files / name for name in names if (files / name).exists()]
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
