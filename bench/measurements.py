"""What is measured, and on which servers. Servers take turns within a measurement, so that noise hits all."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from math import ceil
from typing import Any

from redis import Redis

from bench import loads, servers
from bench.servers import BARE, COMMANDS, STAKEHOUSE, STRAWBERRY, YOGA, Server
from bench.tables import TOY_CHANGE, Table, new_table
from bench.wire import Http
from scripts.client_queries import selection
from stakehouse.rules.base.inputs import type_of
from stakehouse.tables.views import SessionView

STAKES_QUERY = f"subscription($id: ID!) {{ stakesChanged(sessionId: $id) {{ {' '.join(TOY_CHANGE)} }} }}"
SESSION_QUERY = (
    f"subscription($id: ID!) {{ sessionChanged(sessionId: $id) {selection(type_of(SessionView))} }}"
)
BROWSER_QUERY = "subscription($id: ID!) { sessionPatched(sessionId: $id) { version patch } }"
REST, REST_MINIMAL = "Stakehouse, REST", "Stakehouse, REST with no body back"
CONNECTIONS = 20
WARM_UP_SECONDS = 5  # Node.js compiles as it runs.
LONG_HISTORY = 100_000
HOSTED_TABLES, MOVES_AT_EACH = 200, 60  # Enough moves to fill what undo keeps.

Load = Callable[[], Awaitable[loads.Sample]]
Figures = dict[str, dict[str, list[float]]]  # Each contestant's samples of each quantity.


class Bench(AsyncExitStack):
    """One measurement, on fresh servers."""

    def __init__(self, redis_url: str, rounds: int, seconds: float) -> None:
        super().__init__()
        self._redis_url, self._rounds, self.seconds = redis_url, rounds, seconds
        self._redis = self.enter_context(Redis.from_url(redis_url))

    def start(self, name: str) -> Server:
        return self.enter_context(servers.server(name, self._redis_url))

    def redis_usage(self) -> tuple[float, float]:
        """Its memory in KB, and its CPU so far in seconds."""
        info: Any = self._redis.info()
        return info["used_memory"] / 1024, info["used_cpu_sys"] + info["used_cpu_user"]

    async def tables(self, server: Server, number: int, view: Any = None) -> list[Table]:
        http = await Http().open(server.port)
        made = [await new_table(server, http, self._redis, view) for _ in range(number)]
        http.transport.close()
        return made

    async def watched(self, server: Server, table: Table, query: str, viewers: int) -> Load:
        crowd = await self.enter_async_context(loads.audience(server, table, query, viewers))
        return partial(loads.fan_out, server, table, crowd, self.seconds)

    async def played(self, server: Server, tables: int, api: str = "graphql") -> Load:
        scripts = [table.play(api) for table in await self.tables(server, tables)]
        return partial(loads.play, server, scripts, self.seconds, CONNECTIONS)

    async def race(self, contestants: dict[str, Load]) -> Figures:
        figures: Figures = {name: defaultdict(list) for name in contestants}
        for round in range(-ceil(WARM_UP_SECONDS / self.seconds), self._rounds):
            for name, load in contestants.items():
                for quantity, value in (await load())._asdict().items():
                    if round >= 0 and value is not None:
                        figures[name][quantity].append(value)
        return figures


async def _stakes_to(bench: Bench, viewers: int) -> Figures:
    contestants = {}
    for server in map(bench.start, COMMANDS):
        [table] = await bench.tables(server, 1)
        contestants[server.name] = await bench.watched(server, table, STAKES_QUERY, viewers)
    return await bench.race(contestants)


async def stakes(bench: Bench) -> Figures:
    return await _stakes_to(bench, 1000)


async def latency(bench: Bench) -> Figures:
    return await _stakes_to(bench, 6)


async def session(bench: Bench) -> Figures:
    contestants, view = {}, None
    for server in map(bench.start, (STAKEHOUSE, STRAWBERRY)):
        [table] = await bench.tables(server, 1, view)
        view = table.view
        contestants[server.name] = await bench.watched(server, table, SESSION_QUERY, 1000)
    return await bench.race(contestants)


async def moves(bench: Bench) -> Figures:
    started = [bench.start(name) for name in COMMANDS]
    contestants = {server.name: await bench.played(server, 100) for server in started}
    contestants[REST] = await bench.played(started[0], 100, "rest")
    contestants[REST_MINIMAL] = await bench.played(started[0], 100, "rest-minimal")
    return await bench.race(contestants)


async def memory(bench: Bench) -> Figures:
    figures: Figures = {}
    for name in (STAKEHOUSE, BARE, YOGA):
        server = bench.start(name)
        [table] = await bench.tables(server, 1)
        async with loads.audience(server, table, STAKES_QUERY, 100):
            before = server.memory_kb()
            async with loads.audience(server, table, STAKES_QUERY, 10_000):
                figures[name] = {"kb_each": [(server.memory_kb() - before) / 10_000]}
    return figures


async def history(bench: Bench) -> Figures:
    """One subscriber hears every move of the long history, which also shows that memory stays flat."""
    server = bench.start(STAKEHOUSE)
    old, new = await bench.tables(server, 2)
    async with loads.audience(server, old, STAKES_QUERY, 1) as crowd:
        await loads.fan_out(server, old, crowd, 600, most=1000)
        before, (stored, _) = server.memory_kb(), bench.redis_usage()
        await loads.fan_out(server, old, crowd, 600, most=LONG_HISTORY)
        growth = {
            "kb_grown": [float(server.memory_kb() - before)],
            "redis_kb": [(bench.redis_usage()[0] - stored) / LONG_HISTORY],
        }
    tables = {"new session": new, "100,000 moves behind": old}
    figures = await bench.race(
        {
            name: partial(loads.play, server, [t.play("graphql")], bench.seconds, 1)
            for name, t in tables.items()
        }
    )
    return {**figures, "making those moves, with a subscriber": growth}


async def scale(bench: Bench) -> Figures:
    contestants = {f"{n:,} tables": await bench.played(bench.start(STAKEHOUSE), n) for n in (100, 1000)}
    for viewers in (1000, 10_000):
        server = bench.start(STAKEHOUSE)
        [table] = await bench.tables(server, 1)
        contestants[f"{viewers:,} viewers"] = await bench.watched(server, table, STAKES_QUERY, viewers)
    return await bench.race(contestants)


async def host(bench: Bench) -> Figures:
    """What a host sizes by. Each table has six screens, one of them the dealer's, on the browser's query."""
    server, samples = bench.start(STAKEHOUSE), []
    held, (stored, redis_cpu) = server.memory_kb(), bench.redis_usage()
    for table in await bench.tables(server, HOSTED_TABLES):
        crowd = await bench.enter_async_context(loads.audience(server, table, BROWSER_QUERY, 6, dealers=1))
        samples.append(await loads.fan_out(server, table, crowd, 600, most=MOVES_AT_EACH))
    stored_now, redis_cpu_now = bench.redis_usage()
    return {
        "a move": {
            "cpu_us": [sample.cpu_us * 6 for sample in samples],
            "redis_us": [(redis_cpu_now - redis_cpu) / HOSTED_TABLES / MOVES_AT_EACH * 1e6],
        },
        "a table": {
            "kb_each": [(server.memory_kb() - held) / HOSTED_TABLES],
            "redis_kb": [(stored_now - stored) / HOSTED_TABLES],
        },
    }


MEASUREMENTS = {
    measure.__name__: measure for measure in (stakes, session, moves, latency, memory, history, scale, host)
}
