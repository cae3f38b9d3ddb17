"""Runs a task for each webhook that has something to be sent, so that none waits for another.

The process that commits a move sets about delivering it. The schedule finds whatever that leaves undone.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import Context

import structlog

from stakehouse.store.connection import Unreachable, stop_if_cancelled
from stakehouse.store.deliveries import NoTurn, Route
from stakehouse.store.records import Entry, Session
from stakehouse.store.schedule import Schedule
from stakehouse.store.sessions import Store
from stakehouse.webhooks.deliverer import Deliverer

SWEEP_EVERY = 2.0  # Seconds, as are the next three.
SOON = 5.0  # When another process looks in, in case this one has died. A task sleeps through shorter pauses.
IDLE = 900.0  # A look at an idle webhook finds a move whose process died in the moment of committing it.
FINISH_WITHIN = 1.0  # A request that is cut short by stopping may be sent twice.
SWEEP_SIZE = 100
AT_ONCE = 128  # Each takes one of the open files that are kept from sockets.

log = structlog.get_logger()


class Dispatcher:
    def __init__(self, store: Store, schedule: Schedule, deliverer: Deliverer) -> None:
        self._store = store
        self._schedule = schedule
        self._deliverer = deliverer
        self._tasks: dict[Route, asyncio.Task[None]] = {}
        self._woken: set[Route] = set()
        self._room = asyncio.Semaphore(AT_ONCE)
        self._running = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._running = True
        self._store.on_commit.append(self._hear)
        sweep = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            self._running = False
            self._store.on_commit.remove(self._hear)
            sweep.cancel()
            tasks = [sweep, *self._tasks.values()]
            await asyncio.wait(tasks, timeout=FINISH_WITHIN)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def wake(self, route: Route) -> None:
        if self._running:
            self._woken.add(route)
            if route not in self._tasks:  # A fresh context, since it outlives the request that woke it.
                self._tasks[route] = asyncio.create_task(self._serve(route), context=Context())

    def _hear(self, session: Session, _: Entry) -> None:
        for webhook in session.webhooks:
            self.wake(Route(session.id, webhook.id))

    async def _serve(self, route: Route) -> None:
        try:
            while route in self._woken:
                self._woken.discard(route)
                try:
                    await self._catch_up(route)
                except Unreachable:
                    await asyncio.sleep(SWEEP_EVERY)
                    self.wake(route)
        except Exception:
            log.exception("webhook not delivered to", session=route.session_id, webhook=route.webhook_id)
            with suppress(Unreachable):
                await self._schedule.put([route], IDLE)
        finally:
            del self._tasks[route]

    async def _catch_up(self, route: Route) -> None:
        await self._schedule.put([route], SOON)
        while self._running:
            async with self._room:
                pause = await self._deliverer.deliver(route)
            if pause is NoTurn.DELETED:
                await self._schedule.remove(route)
                return
            if pause is NoTurn.IDLE or pause > SOON:
                await self._schedule.put([route], IDLE if pause is NoTurn.IDLE else pause)
                return
            await asyncio.sleep(pause)

    async def _sweep(self) -> None:
        while True:
            due: list[Route] = []
            with suppress(Unreachable):
                due = await self._schedule.due(SWEEP_SIZE)
                await self._schedule.put(due, SOON)
                for route in due:
                    self.wake(route)
            stop_if_cancelled()
            await asyncio.sleep(SWEEP_EVERY / 10 if len(due) == SWEEP_SIZE else SWEEP_EVERY)
