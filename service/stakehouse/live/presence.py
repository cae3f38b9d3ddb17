"""Who has a table open. Each process counts its own followers, and swaps that with the others in Redis."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.connection import stop_if_cancelled
from stakehouse.store.presence import PresenceStore

RENEW_EVERY = 15.0
GRACE = 2.0  # Someone who reloads their page is not seen to leave.


class Attendance:
    """One session's tokens, by id."""

    def __init__(self) -> None:
        self.here: Counter[str] = Counter()
        self.anywhere: frozenset[str] | None = None  # None until Redis has been asked.
        self.stale = asyncio.Event()


class Presences:
    def __init__(self, store: PresenceStore, changed: Callable[[str], None]) -> None:
        self._store, self._changed = store, changed
        self._sessions: dict[str, Attendance] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            self._stopped = True
            for attendance in self._sessions.values():
                attendance.stale.set()
            if self._tasks:  # Each says goodbye, so that the other replicas need not wait for it to lapse.
                await asyncio.wait(self._tasks, timeout=1)
            for task in self._tasks:
                task.cancel()

    @contextmanager
    def attending(self, session_id: str, token_id: str) -> Iterator[None]:
        if not (attendance := self._sessions.get(session_id)):
            attendance = self._sessions[session_id] = Attendance()
            self._tasks.add(task := asyncio.create_task(self._keep_up(session_id, attendance)))
            task.add_done_callback(self._tasks.discard)
        if token_id not in attendance.here:
            attendance.stale.set()
        attendance.here[token_id] += 1
        try:
            yield
        finally:
            asyncio.get_running_loop().call_later(GRACE, _leave, attendance, token_id)

    def of(self, session_id: str) -> frozenset[str] | None:
        attendance = self._sessions.get(session_id)
        return attendance.anywhere if attendance else None

    def ask_again(self, session_id: str) -> None:
        if attendance := self._sessions.get(session_id):
            attendance.stale.set()

    async def _keep_up(self, session_id: str, attendance: Attendance) -> None:
        while True:
            attendance.stale.clear()
            own = [] if self._stopped else list(attendance.here)
            with suppress(Refusal):  # Redis is away, and the next turn tries again.
                anywhere = await self._store.exchange(session_id, own)
                if anywhere != attendance.anywhere:
                    attendance.anywhere = anywhere
                    self._changed(session_id)
            stop_if_cancelled()
            if not own and (self._stopped or not attendance.here):
                del self._sessions[session_id]
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(RENEW_EVERY):
                    await attendance.stale.wait()


def _leave(attendance: Attendance, token_id: str) -> None:
    attendance.here[token_id] -= 1
    if not attendance.here[token_id]:
        del attendance.here[token_id]
        attendance.stale.set()
