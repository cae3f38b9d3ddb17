"""Keeps a channel for each session that has followers here, and tells it when to read the log."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from redis.asyncio import Redis

from stakehouse.live.channel import Channel
from stakehouse.live.presence import Presences
from stakehouse.rules.base.refusals import Refusal
from stakehouse.store.connection import Unreachable, stop_if_cancelled
from stakehouse.store.deliveries import PROGRESS_NEWS
from stakehouse.store.presence import NEWS, PresenceStore
from stakehouse.store.records import Entry, Session
from stakehouse.store.sessions import Store
from stakehouse.store.wakeups import Wakeups

SWEEP_EVERY = 3.0  # Seconds, as are the next two.
QUIET_AFTER = 300.0  # With no move and no new table followed, as when a screen is left on overnight.
QUIET_SWEEP_EVERY = 30.0
SWEEP_SIZE = 500


class Hub:
    def __init__(self, redis: Redis, store: Store) -> None:
        self._store = store
        self._wakeups = Wakeups(redis, self._wake)
        self._channels: dict[str, Channel] = {}
        self._readers: dict[Channel, asyncio.Task[None]] = {}
        self._unread: dict[Channel, str | None] = {}  # The cursor to reach, if it is known.
        self._active_at = 0.0
        self.presences = Presences(PresenceStore(redis), self._tell_presence)
        store.on_commit.append(self._offer)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._wakeups.run()), asyncio.create_task(self._sweep())]
        try:
            async with self.presences.running():
                yield
        finally:
            tasks += self._readers.values()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    @contextmanager
    def follow(self, session: Session) -> Iterator[Channel]:
        channel = self._channels.get(session.id)
        if not channel or channel.ending:
            channel = self._channels[session.id] = Channel(self._store, session)
            self._wakeups.add(session.id)
            self._wake(session.id, None)
        channel.followers += 1
        del session  # Thousands of followers must not each keep the state that they came in with.
        try:
            yield channel
        finally:
            channel.followers -= 1
            if not channel.followers and self._channels.get(channel.session_id) is channel:
                del self._channels[channel.session_id]
                self._wakeups.discard(channel.session_id)

    def _offer(self, session: Session, entry: Entry) -> None:
        if channel := self._channels.get(session.id):
            self._active_at = time.monotonic()
            channel.offer(session, entry)

    def _tell_presence(self, session_id: str) -> None:
        if channel := self._channels.get(session_id):
            channel.presence_broadcast.start()

    def _wake(self, session_id: str, cursor: str | None) -> None:
        if cursor in self._store.committing:  # It will be offered, or else the sweep finds it.
            return
        channel = self._channels.get(session_id)
        if cursor in (None, NEWS):
            self.presences.ask_again(session_id)
        if channel and cursor in (None, PROGRESS_NEWS):
            channel.progress_news += 1
            channel.broadcast.start()
        if channel and cursor not in (NEWS, PROGRESS_NEWS, channel.cursor):
            self._active_at = time.monotonic()
            self._unread[channel] = None if channel in self._unread else cursor
            if channel not in self._readers:
                self._readers[channel] = asyncio.create_task(self._read(channel))

    async def _read(self, channel: Channel) -> None:
        try:
            while channel in self._unread:
                if self._unread.pop(channel) != channel.cursor:
                    with suppress(Unreachable):  # The sweep tries again.
                        await channel.catch_up()
        except Exception as error:
            channel.end(error)
        finally:
            self._unread.pop(channel, None)
            del self._readers[channel]

    async def _sweep(self) -> None:
        """Find moves whose wake-up never came."""
        swept_at = 0.0
        while True:
            stop_if_cancelled()
            await asyncio.sleep(SWEEP_EVERY)
            now = time.monotonic()
            if now - self._active_at < QUIET_AFTER:
                self._wakeups.ping()
            elif now - swept_at < QUIET_SWEEP_EVERY:
                continue
            swept_at, ids = now, list(self._channels)
            with suppress(Refusal):
                for start in range(0, len(ids), SWEEP_SIZE):
                    some = ids[start : start + SWEEP_SIZE]
                    for session_id, cursor in zip(some, await self._store.cursors(some), strict=True):
                        self._wake(session_id, cursor)
