"""When the service backs up its embedded store."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import structlog

from stakehouse.cli.output import Failure
from stakehouse.cli.server.backing_up import REST, back_up, back_up_before_upgrade
from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.backups.cursors import Cursors, read_cursors
from stakehouse.store.backups.rotation import Rotation
from stakehouse.store.connection import connect, stop_if_cancelled
from stakehouse.store.keys import DAY

CHECK_SECONDS = 5  # How often it looks at the clock, and for a revocation.
RETRY_SECONDS = 600
STOP_SECONDS = 3  # Docker allows a stop ten seconds in all.

log = structlog.get_logger()


@contextmanager
def running(url: str, data_dir: Path) -> Iterator[None]:
    """Only the backup before an upgrade delays the start. Those during play are made in a thread."""
    rotation = Rotation(data_dir)
    try:
        asyncio.run(back_up_before_upgrade(url, rotation))
    except (OSError, Refusal) as error:
        raise Failure(
            f"The games must be backed up before this release changes their format, and {rotation.folder} "
            f"cannot take that ({error}), so make room there or start with --no-backups."
        ) from error
    schedule = _Schedule(url, rotation)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner, ThreadPoolExecutor(1) as thread:
        loop = runner.get_loop()
        task = loop.create_task(schedule.during_play())
        thread.submit(loop.run_until_complete, task)
        try:
            yield
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.submit(loop.run_until_complete, schedule.at_stop())


class _Schedule:
    """A backup each day, and extra ones after a revocation and at the stop, so that a restore undoes neither.

    Each extra one takes the place of the last, or an evening of them would push the older files out.
    """

    def __init__(self, url: str, rotation: Rotation) -> None:
        self._url, self._rotation = url, rotation
        self._saved: Cursors | None = None
        self._extra: Path | None = None

    async def during_play(self) -> None:
        last_daily, revoked = 0.0, False
        while True:
            pause = RETRY_SECONDS
            with _logging_failure("It is tried again in ten minutes."):
                revoked |= self._rotation.take_revocation()
                # By the wall clock, which goes on while a laptop sleeps.
                if abs(time.time() - last_daily) >= DAY:
                    cursors = await self._cursors()
                    await back_up(self._url, self._rotation)
                    last_daily, self._saved, self._extra = time.time(), cursors, None
                elif revoked:
                    await self._back_up_extra(await self._cursors(), REST)
                pause, revoked = CHECK_SECONDS, False
            stop_if_cancelled()
            await asyncio.sleep(pause)

    async def at_stop(self) -> None:
        with _logging_failure("The next start makes it."):
            async with asyncio.timeout(STOP_SECONDS):
                if (cursors := await self._cursors()) != self._saved:
                    await self._back_up_extra(cursors, rest=0)

    async def _cursors(self) -> Cursors:
        async with connect(self._url) as redis:
            return await read_cursors(redis)

    async def _back_up_extra(self, cursors: Cursors, rest: float) -> None:
        self._extra = await back_up(self._url, self._rotation, rest, in_place_of=self._extra) or self._extra
        self._saved = cursors


@contextmanager
def _logging_failure(what_next: str) -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        log.warning(f"The backup would take too long. {what_next}")
    except (OSError, Refusal) as error:
        log.error(f"No backup could be made. {what_next}", reason=str(error))
    except Exception:  # Nobody awaits these tasks, so a fault would end all backups in silence.
        log.exception("backup failed")
