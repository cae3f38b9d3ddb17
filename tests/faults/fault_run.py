"""A fault run: two replicas on one store, tables in play on both, and a reckoning at the end."""

import re
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from math import inf
from typing import NamedTuple

from stakehouse.store.keys import channel_of, keys_of
from tests.faults.clients import Mover, SocketSubscriber, StreamSubscriber
from tests.faults.stores import Store
from tests.support.api_table import Table, http
from tests.support.endpoints import ON_LOOPBACK
from tests.support.servers import Service, eventually

CHIPS = 5_000
OPERATOR_KEY = "the-key-to-the-whole-house"


class Replica(Service):
    in_rotation = True  # A load balancer sends nothing to one that is still starting.


class Rig(NamedTuple):
    store: Store
    replicas: list[Service]
    waits: bool = True  # Whether the replicas wait for standbys, as they do with no flag.


@contextmanager
def rig_on(store, waits=True):
    flags = ("--operator-key", OPERATOR_KEY, *ON_LOOPBACK, *(() if waits else ("--wait-for-standbys", 0)))
    with store, ExitStack() as stack:
        replicas = [Replica("--redis-url", url, *flags) for url in store.urls]
        for replica in replicas:
            stack.enter_context(closing(replica)).launch()
        for replica in replicas:
            replica.wait_until_ready()
        yield Rig(store, replicas, waits)


class FaultRun:
    """`with` starts the play. Leaving the block ends it, checks every promise and fills in `figures`."""

    def __init__(self, rig, tables=2, pause=0.05, plain_tables=0):
        """A table has a mover and a subscriber on each replica. A plain one has one mover alone."""
        self.store, self.replicas, self.waits = rig
        self.tables = [self._table() for _ in range(tables)]
        self.movers, self.subscribers = [], []
        for place, table in enumerate(self.tables):
            self.movers += [Mover(table, self.replicas, home, pause) for home in (0, 1)]
            self.subscribers.append(StreamSubscriber(table, self.replicas, place % 2))
            self.subscribers.append(SocketSubscriber(table, self.replicas, 1 - place % 2))
        for place in range(plain_tables):
            self.tables.append(table := self._table())
            self.movers.append(Mover(table, self.replicas, place % 2, pause))
        self.figures = Counter()
        self._failovers = []

    def _table(self):
        table = Table(self.replicas[0], stacks=[CHIPS], operator_key=OPERATOR_KEY)
        session = table.dealer.see("cursor stacks { id }")
        table.first_cursor, table.stack_id = session.cursor, session.stacks[0].id
        if not self.waits:  # Or a failover could lose the table itself, and not only its moves.
            eventually(lambda: self.store.standby.client.exists(keys_of(table.id).state))
        return table

    def __enter__(self):
        for client in self.movers + self.subscribers:
            client.start()
        try:
            self.recovers()
        except BaseException as error:
            self.__exit__(type(error))
            raise
        return self

    def __exit__(self, failed, *_):
        try:
            for mover in self.movers:
                mover.leaving.set()
            if not failed:
                self.until(lambda: not any(mover.is_alive() for mover in self.movers))
                self._reckon()
        finally:
            for subscriber in self.subscribers:
                subscriber.leave()
            for client in self.movers + self.subscribers:
                client.join(5)

    @property
    def moves(self):
        return sum(len(mover.acknowledged) for mover in self.movers)

    @property
    def cut_off(self):
        return sum(subscriber.cut_off for subscriber in self.subscribers)

    def until(self, condition, seconds=120):
        def holds():
            for client in self.movers + self.subscribers:
                if client.error:
                    raise client.error
            return condition()

        eventually(holds, seconds)

    def goes_on(self):
        """Wait until every mover has made new moves, and every subscriber has heard as far."""
        before = {mover: len(mover.acknowledged) for mover in self.movers}
        self.until(lambda: all(len(mover.acknowledged) >= made + 3 for mover, made in before.items()))
        reached = {mover.table: mover.acknowledged[-1].version for mover in self.movers}
        self.until(lambda: all(len(each.heard) >= reached[each.table] for each in self.subscribers))

    def recovers(self):
        self.goes_on()
        self.until(lambda: all(replica.is_ready() for replica in self.replicas))
        # Without wake-ups a replica still delivers, but seconds late.
        self.until(lambda: all(map(self._wakes_its_replicas, self.tables)))

    def _wakes_its_replicas(self, table):
        listening = sum(node.client.pubsub_numsub(channel_of(table.id))[0][1] for node in self.store.nodes)
        return listening == len({each.replica for each in self.subscribers if each.table is table})

    @contextmanager
    def refusing(self, table=None):
        """After the block, wait until every mover, or every one at a table, has been told UNAVAILABLE."""
        before = {mover: mover.refusals for mover in self.movers if table in (None, mover.table)}
        yield
        self.until(lambda: all(mover.refusals > refusals for mover, refusals in before.items()))

    def excuse_what_is_not_on(self, standby, after=0):
        """If no standby is waited for, a failover may lose the moves sent by then that this one lacks."""
        kept = {
            table: inf if self.waits else standby.client.llen(keys_of(table.id).log) for table in self.tables
        }
        self._failovers.append((kept, time.monotonic() + after))

    def _reckon(self):
        for table in self.tables:
            self._reckon_table(table)
        slowest = max(mover.slowest for mover in self.movers)
        self.figures.update(
            moves=self.moves,
            refusals=sum(mover.refusals for mover in self.movers),
            slowest_ms=round(slowest * 1000),
            deliveries=sum(subscriber.deliveries for subscriber in self.subscribers),
            told_unknown=sum(subscriber.told_unknown for subscriber in self.subscribers),
        )
        assert slowest < 5, f"A move waited too long for its answer: {dict(self.figures)}"
        assert self._failovers or not self.figures["told_unknown"]
        for replica in self.replicas:
            assert "hush" not in replica.printed()
            assert "Traceback" not in replica.printed(), replica.printed()

    def _reckon_table(self, table):
        log = list(_log_of(table))
        assert [move["version"] for move in log] == list(range(2, len(log) + 2))
        logged = Counter(re.search(r"key:(\w+)", move["events"][0]["summary"])[1] for move in log)
        made = [move for mover in self.movers if mover.table is table for move in mover.acknowledged]
        lost = [move for move in made if move.key not in logged]
        kept = [move for move in made if move.key in logged]

        assert logged == Counter(move.key for move in kept), "A move is in the log twice, or was never made."
        for move in lost:
            assert any(move.version > held[table] and move.sent < at for held, at in self._failovers), move
        assert table.dealer.see("stacks { chips }").stacks[0].chips == CHIPS + sum(m.delta for m in kept)
        cursors = [table.first_cursor, *(move["id"] for move in log)]
        self.until(lambda: all(each.heard == cursors for each in self.subscribers if each.table is table))
        self.figures.update(lost=len(lost))


def _log_of(table):
    url, cursor = f"{table.service.url}/v1/sessions/{table.id}/log", table.first_cursor
    while True:
        page = http.get(url, params={"first": 200, "after": cursor}, headers=table.dealer.headers).json()
        if not page["nodes"]:
            return
        yield from page["nodes"]
        cursor = page["nodes"][-1]["id"]
