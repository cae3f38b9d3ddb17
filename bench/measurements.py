"""What is measured, and on which servers."""

from functools import partial

from bench import loads
from bench.fairness import fairness
from bench.harness import Bench, Figures
from bench.servers import BARE, FIRST_RELEASE, MERCURIUS, PEERS, STAKEHOUSE, STRAWBERRY, YOGA
from bench.tables import TOY_CHANGE
from tests.support.first_release import MOVE_MADE, SESSION_CHANGED

STAKES_QUERY = f"subscription($id: ID!) {{ stakesChanged(sessionId: $id) {{ {' '.join(TOY_CHANGE)} }} }}"
PATCHES = "subscription($id: ID!) { sessionPatched(sessionId: $id) { version patch } }"
FIRST_CLIENT, PRESENT_CLIENT = (SESSION_CHANGED, MOVE_MADE), (PATCHES, MOVE_MADE)
ON_PATCHES = "Stakehouse, to today's screens"
REST, REST_MINIMAL = "Stakehouse, REST", "Stakehouse, REST with no body back"
LONG_HISTORY = 100_000
HOSTED_TABLES, MOVES_AT_EACH = 200, 60  # Enough moves to fill what undo keeps.


async def table(bench: Bench) -> Figures:
    """Bets and settlements over REST. One of the six screens is the dealer's."""
    contestants, real = {}, None
    for name in (STAKEHOUSE, ON_PATCHES, FIRST_RELEASE, YOGA, MERCURIUS):
        server = bench.start(STAKEHOUSE if name == ON_PATCHES else name)
        [table] = await bench.tables(server, 1, real)
        real, queries = real or table, PRESENT_CLIENT if name == ON_PATCHES else FIRST_CLIENT
        crowd = await bench.enter_async_context(loads.audience(server, table, queries, 6, dealers=1))
        moves = table.toy_turns() if name in PEERS else table.play("rest")
        contestants[name] = partial(loads.by_the_move, server, moves, crowd, bench.seconds)
    return await bench.race(contestants)


async def reconnect(bench: Bench) -> Figures:
    contestants = {}
    for server in map(bench.start, (STAKEHOUSE, FIRST_RELEASE)):
        [table] = await bench.tables(server, 1)
        contestants[server.name] = partial(loads.reconnect, server, table, FIRST_CLIENT, 3000)
    return await bench.race(contestants, rounds=range(3))


async def _stakes_to(bench: Bench, viewers: int) -> Figures:
    contestants = {}
    for server in map(bench.start, (STAKEHOUSE, *PEERS)):
        [table] = await bench.tables(server, 1)
        contestants[server.name] = await bench.watched(server, table, STAKES_QUERY, viewers)
    return await bench.race(contestants)


async def stakes(bench: Bench) -> Figures:
    return await _stakes_to(bench, 1000)


async def latency(bench: Bench) -> Figures:
    return await _stakes_to(bench, 6)


async def session(bench: Bench) -> Figures:
    contestants, real = {}, None
    for server in map(bench.start, (STAKEHOUSE, STRAWBERRY)):
        [table] = await bench.tables(server, 1, real)
        real = table
        contestants[server.name] = await bench.watched(server, table, SESSION_CHANGED, 1000)
    return await bench.race(contestants)


async def moves(bench: Bench) -> Figures:
    started = [bench.start(name) for name in (STAKEHOUSE, *PEERS)]
    contestants = {server.name: await bench.played(server, 100) for server in started}
    contestants[REST] = await bench.played(started[0], 100, "rest")
    contestants[REST_MINIMAL] = await bench.played(started[0], 100, "rest-minimal")
    return await bench.race(contestants)


async def memory(bench: Bench) -> Figures:
    figures: Figures = {}
    for name in (STAKEHOUSE, BARE, YOGA):
        server = bench.start(name)
        [table] = await bench.tables(server, 1)
        async with loads.audience(server, table, [STAKES_QUERY], 100):
            before = server.memory_kb()
            async with loads.audience(server, table, [STAKES_QUERY], 10_000):
                figures[name] = {"kb_each": [(server.memory_kb() - before) / 10_000]}
    return figures


async def history(bench: Bench) -> Figures:
    """One subscriber hears every move of the long history, which also shows that memory stays flat."""
    server = bench.start(STAKEHOUSE)
    old, new = await bench.tables(server, 2)
    async with loads.audience(server, old, [STAKES_QUERY], 1) as crowd:
        await loads.fan_out(server, old.stakes_moves(), crowd, 600, most=1000)
        before, (stored, _) = server.memory_kb(), bench.redis_usage()
        await loads.fan_out(server, old.stakes_moves(), crowd, 600, most=LONG_HISTORY)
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
    """What a host sizes by. Each table has six of today's screens, one of them the dealer's."""
    server, samples = bench.start(STAKEHOUSE), []
    held, (stored, redis_cpu) = server.memory_kb(), bench.redis_usage()
    for table in await bench.tables(server, HOSTED_TABLES):
        crowd = await bench.enter_async_context(loads.audience(server, table, PRESENT_CLIENT, 6, dealers=1))
        samples.append(
            await loads.by_the_move(server, table.play("rest-minimal"), crowd, 600, most=MOVES_AT_EACH)
        )
    stored_now, redis_cpu_now = bench.redis_usage()
    return {
        "a move": {
            "cpu_us": [sample.cpu_us for sample in samples],
            "redis_us": [(redis_cpu_now - redis_cpu) / HOSTED_TABLES / MOVES_AT_EACH * 1e6],
        },
        "a table": {
            "kb_each": [(server.memory_kb() - held) / HOSTED_TABLES],
            "redis_kb": [(stored_now - stored) / HOSTED_TABLES],
        },
    }


MEASUREMENTS = {
    measure.__name__: measure
    for measure in (table, stakes, session, moves, latency, reconnect, fairness, memory, history, scale, host)
}
