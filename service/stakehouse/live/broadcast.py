"""One loop over the followers who are waiting for news, which is far cheaper than waking a task for each."""

import asyncio
from collections.abc import Callable, Iterator
from time import perf_counter

from stakehouse.pacing import SLICE

WAKING_COSTS = 0.000_05  # Seconds, which fall in the next pass.

# Gives a follower its news, and never waits. False means that it left the rest to the follower's own task.
Serve = Callable[[], bool]


class Broadcast:
    def __init__(self, finished: Callable[[], None] = lambda: None) -> None:
        self.waiting: dict[Serve, None] = {}  # A set that keeps its order.
        self._finished = finished
        self._round: Iterator[Serve] | None = None
        self._again = False

    def start(self) -> None:
        if self._round:
            self._again = True  # Starting over now could keep the last in line waiting for ever.
        else:
            self._round = iter(list(self.waiting))
            self._go_on()

    def _go_on(self) -> None:
        until = perf_counter() + SLICE
        for serve in self._round or ():
            if serve in self.waiting and not serve():
                until -= WAKING_COSTS
            if perf_counter() > until:
                break
        else:
            self._round = iter(list(self.waiting)) if self._again else None
            self._again = False
        if self._round:
            asyncio.get_running_loop().call_soon(self._go_on)
        else:
            self._finished()
