"""Making one automatic backup, without holding up play or filling the disk."""

import asyncio
import errno
import shutil
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

import structlog
from redis.asyncio import Redis

from stakehouse.cli.files import DRAFT_PREFIX, draft_of, rename_durably
from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.backups import file as backup_file
from stakehouse.store.backups.copies import Copy
from stakehouse.store.backups.cursors import Cursors
from stakehouse.store.backups.every import every_copy, stored_ids
from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.connection import connect, in_time
from stakehouse.store.formats.values import FORMAT, Damaged, NewerFormat
from stakehouse.store.keys import keys_of

REST = 4  # Seconds for each second of work.
SPARE_BYTES = 16 * 2**20  # Of the disk, left for play.

log = structlog.get_logger()


async def back_up_before_upgrade(url: str, rotation: Rotation) -> None:
    """Its heading names the format of what it holds, so that the release which wrote that can restore it."""
    done = rotation.folder / f".ready-for-format-{FORMAT}"
    if done.exists():
        return
    async with connect(url) as redis:
        if format := await _newest_old_format(redis):
            copies = (copy async for copy in every_copy(redis, _log_failure) if copy.format <= format)
            await _write(rotation.before_upgrade, copies, format)
            log.info("backed up before the upgrade", file=str(rotation.before_upgrade))
    with suppress(OSError):  # The disk may be full.
        rotation.folder.mkdir(mode=0o700, exist_ok=True)
        done.touch()


async def _newest_old_format(redis: Redis) -> int:
    tags = set()
    for id in await stored_ids(redis):
        async with in_time():
            root = await redis.hget(keys_of(id).state, "game")
        tags.add(root and root[:2])
    return max((format for format in range(1, FORMAT) if b"%d:" % format in tags), default=0)


async def back_up(
    url: str, rotation: Rotation, rest: float = REST, in_place_of: Path | None = None
) -> Path | None:
    """The new file, if anything has changed.

    A session that fails goes in as it last was, so rotation never takes its only good copy.
    Nor does the new file take the place of one that holds a session which it lacks.
    """
    earlier = rotation.newest_first()
    failed: set[str] = set()
    cursors: Cursors = {}

    def on_failure(id: str, refusal: Refusal) -> None:
        _log_failure(id, refusal)
        failed.add(id)

    async def copies(redis: Redis) -> AsyncIterator[Copy]:
        async for copy in every_copy(redis, on_failure):
            cursors[copy.id] = copy.cursor
            yield copy
        async for copy in _last_good(failed, earlier, rest):
            log.warning("The backup keeps this session's last good copy.", session=copy.id)
            cursors[copy.id] = copy.cursor
            yield copy

    new = rotation.folder / f"{DRAFT_PREFIX}new"
    async with connect(url) as redis:
        if not earlier and not await stored_ids(redis):
            return None
        await _write(new, _paced(copies(redis), rest), FORMAT)
    before = await _cursors_in(earlier[0], rest) if earlier else None
    if before == cursors:
        new.unlink()
        return None
    superseded = None
    if before and before.keys() - cursors.keys():
        rotation.keep_for_deletion(earlier[0])
    elif before is not None and in_place_of == earlier[0]:
        superseded = in_place_of
    rename_durably(new, file := rotation.next_file())
    rotation.prune(superseded)
    log.info("backed up", file=str(file), sessions=len(cursors))
    return file


async def _last_good(ids: set[str], files: list[Path], rest: float) -> AsyncIterator[Copy]:
    missing = set(ids)
    for file in files:
        if not missing:
            return
        with suppress(backup_file.BadBackup):
            for copy in [copy async for copy in _paced(_read(file), rest) if copy.id in missing]:
                with suppress(Damaged):
                    with suppress(NewerFormat):
                        copy.verify()
                    missing.remove(copy.id)
                    yield copy


async def _cursors_in(file: Path, rest: float) -> Cursors | None:
    with suppress(backup_file.BadBackup, OSError):
        return {copy.id: copy.cursor async for copy in _paced(_read(file), rest)}
    return None


async def _read(file: Path) -> AsyncIterator[Copy]:
    with file.open("rb") as opened:
        for copy in backup_file.read(opened):
            yield copy


async def _paced(copies: AsyncIterator[Copy], rest: float) -> AsyncIterator[Copy]:
    """This thread shares the interpreter with a service that is starting, or playing."""
    began = time.thread_time()
    async for copy in copies:
        yield copy
        await asyncio.sleep(rest * (time.thread_time() - began))
        began = time.thread_time()


async def _write(file: Path, copies: AsyncIterator[Copy], format: int) -> None:
    async def while_there_is_room() -> AsyncIterator[Copy]:
        async for copy in copies:
            size = sum(len(item) for value in copy.keys.values() for item in value.items)
            if shutil.disk_usage(file.parent).free < SPARE_BYTES + size:
                raise OSError(errno.ENOSPC, "The disk is nearly full")
            yield copy

    file.parent.mkdir(mode=0o700, exist_ok=True)
    for left_by_a_crash in file.parent.glob(f"{DRAFT_PREFIX}*"):
        left_by_a_crash.unlink()
    with draft_of(file) as draft:
        await backup_file.write(draft, while_there_is_room(), format)


def _log_failure(id: str, refusal: Refusal) -> None:
    log.error(f"A session could not be backed up. {refusal}", session=id)
