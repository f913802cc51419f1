"""Who waits for whom. The work here ends when a test lets it, never by the clock."""

import asyncio
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from anyio import CapacityLimiter

from api.server.cancelling import cancellable
from api.server.pools import Lane, Pool
from domain.core.refusals import Unavailable
from service.core.runtime import JournalError

LONG = 60
BUSY, OTHER = Lane("busy", most_waiting=3), Lane("other")


def with_a_full_lane(test):
    """Runs the test with a pool whose lane BUSY is taken until `release` is called."""

    async def run():
        pool, released, began = Pool(CapacityLimiter(2), per_lane=1), threading.Event(), asyncio.Event()
        holding = asyncio.create_task(pool.run(BUSY, lambda: released.wait(LONG), began.set))
        await began.wait()
        try:
            await asyncio.wait_for(test(pool, released.set), LONG)
        finally:
            released.set()
            await asyncio.wait([holding])

    def in_a_loop():
        with ThreadPoolExecutor(1) as elsewhere:  # a browser test may have a loop running in this thread
            elsewhere.submit(asyncio.run, run()).result()

    return in_a_loop


async def queued(*requests):
    tasks = list(map(asyncio.create_task, requests))
    for _ in range(3):
        await asyncio.sleep(0)
    return tasks


@with_a_full_lane
async def test_those_who_wait_in_one_lane_take_no_thread_from_another(pool, release):
    waiting = await queued(*(pool.run(BUSY, lambda: "late") for _ in range(3)))
    assert await pool.run(OTHER, lambda: "at once") == "at once"
    assert not any(task.done() for task in waiting)
    release()
    assert await asyncio.gather(*waiting) == ["late"] * 3


@with_a_full_lane
async def test_one_too_many_is_refused(pool, release):
    waiting = await queued(*(pool.run(BUSY, int) for _ in range(3)))
    with pytest.raises(Unavailable) as refused:
        await pool.run(BUSY, int)
    assert refused.value.code == "too_busy"
    release()
    assert await asyncio.gather(*waiting) == [0] * 3


@with_a_full_lane
async def test_identical_work_is_done_once_also_if_the_first_to_ask_has_left(pool, release):
    count = itertools.count(1).__next__
    first, *others = await queued(*(pool.share(BUSY, key, count) for key in "aaaaab"))
    first.cancel()
    release()
    assert await asyncio.gather(*others) == [1, 1, 1, 1, 2]


@with_a_full_lane
async def test_nobody_joins_work_that_has_begun(pool, release):
    began, ended, count = threading.Event(), threading.Event(), itertools.count(1).__next__
    [first] = await queued(pool.share(OTHER, "a", lambda: (began.set(), ended.wait(LONG), count())[-1]))
    await asyncio.to_thread(began.wait, LONG)
    [second] = await queued(pool.share(OTHER, "a", count))
    ended.set()
    assert await asyncio.gather(first, second) == [1, 2]


@with_a_full_lane
async def test_work_that_all_have_left_is_not_begun(pool, release):
    done = []
    [left] = await queued(pool.share(BUSY, "a", lambda: done.append("a")))
    left.cancel()
    await queued()
    release()
    await pool.run(BUSY, lambda: done.append("b"))
    assert done == ["b"]


@with_a_full_lane
async def test_work_that_all_have_left_stops_at_its_next_row(pool, release):
    began = threading.Event()
    endless = pool.share(OTHER, "a", lambda: any(began.set() for _ in cancellable(range(10**9))))
    [left] = await queued(endless)
    await asyncio.to_thread(began.wait, LONG)
    left.cancel()
    assert await pool.run(OTHER, lambda: "next") == "next"


def test_work_that_waited_too_long_is_not_begun():
    async def run():
        await Pool(CapacityLimiter(1), per_lane=1, patience=-1).run(OTHER, lambda: pytest.fail("it was begun"))

    with ThreadPoolExecutor(1) as elsewhere, pytest.raises(JournalError, match="too many requests are waiting"):
        elsewhere.submit(asyncio.run, run()).result()
