"""One caller's work is cut into turns. These count passes of the event loop, and time nothing."""

import asyncio
import itertools
import time
from types import SimpleNamespace

import pytest

from stakehouse import pacing
from stakehouse.cli.server import garbage
from stakehouse.live import broadcast
from stakehouse.rules.base.refusals import Refusal
from stakehouse.store import connection


@pytest.fixture
def clock(monkeypatch):
    """A clock on which each job takes a whole slice."""
    now = [0.0]
    for module in (pacing, broadcast):
        monkeypatch.setattr(module, "perf_counter", lambda: now[0])

    def work():
        now[0] += 1.1 * pacing.SLICE

    return work


async def test_a_caller_with_a_thousand_jobs_does_not_go_ahead_of_another_with_one(clock):
    done = []

    async def job(caller):
        await pacing.share_of(caller).turn()
        clock()
        done.append(caller)

    await asyncio.gather(*map(job, ["greedy"] * 1000), job("modest"))
    assert done.index("modest") == 1
    assert len(done) == 1001


async def test_a_broadcast_reaches_the_last_in_line_however_fast_the_news_comes(clock):
    served = []
    news = broadcast.Broadcast(lambda: served.append("finished"))
    for follower in range(10):
        news.waiting[lambda follower=follower: served.append(follower) or clock() or True] = None
    for passes in range(1, 11):
        news.start()
        assert served == list(range(passes))
        await asyncio.sleep(0)
    while served[-1] != "finished":  # noqa: ASYNC110
        await asyncio.sleep(0)
    assert served == [*range(10), *range(10), "finished"]


@pytest.mark.parametrize(("cpu", "said"), [(1, "too busy"), (0, "cannot reach its store")])
async def test_a_busy_worker_does_not_blame_its_store(monkeypatch, cpu, said):
    monkeypatch.setattr(connection, "PATIENCE", 0.01)
    monkeypatch.setattr(time, "process_time", itertools.count(0, cpu).__next__)
    with pytest.raises(Refusal, match=said):
        async with connection.in_time():
            await asyncio.sleep(1)


async def test_an_owners_lock_holds_though_nothing_else_refers_to_it():
    locks, inside, most = pacing.Locks(2), [], []

    async def job():
        async with locks.of("table"):
            inside.append(1)
            await asyncio.sleep(0)
            most.append(len(inside))
            inside.pop()

    await asyncio.gather(*(job() for _ in range(6)))
    assert max(most) == 2


def test_a_full_scan_for_cycles_that_is_due_waits_for_a_quiet_moment(monkeypatch):
    spent, cpu, scanned_after = iter([4.0, 0.6, 0.1]), [0.0], []
    monkeypatch.setattr(
        garbage,
        "time",
        SimpleNamespace(process_time=lambda: cpu[-1], sleep=lambda _: cpu.append(cpu[-1] + next(spent))),
    )
    monkeypatch.setattr(
        garbage,
        "gc",
        SimpleNamespace(
            get_count=lambda: (0, 0, garbage.DUE + 1), collect=lambda: scanned_after.append(len(cpu) - 1)
        ),
    )
    with pytest.raises(StopIteration):
        garbage._watch()
    assert scanned_after == [3]
