import asyncio
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from api.workers.sharing import SharedTasks
from api.workers.stopping import too_busy, unwanted
from service.runtime import JournalError

T = TypeVar("T")


@dataclass
class _Lane:
    threads: asyncio.Semaphore
    waiting: int = 0


class Pool:
    """Threads for one kind of work. Each lane, such as a season, takes only a few, and waits for those without one."""

    def __init__(self, name: str, *, threads: int, per_lane: int, most_waiting: int, patience: float) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._per_lane = per_lane
        self._most_waiting = most_waiting
        self._patience = patience
        self._lanes: WeakValueDictionary[Hashable, _Lane] = WeakValueDictionary()
        self._shared = SharedTasks()

    async def run(self, lane: Hashable, work: Callable[[], T], begins: Callable[[], object] = lambda: None) -> T:
        deadline = time.monotonic() + self._patience
        queue = self._lanes.get(lane) or self._lanes.setdefault(lane, _Lane(asyncio.Semaphore(self._per_lane)))
        if queue.waiting >= self._most_waiting:
            raise too_busy()
        queue.waiting += 1
        try:
            await queue.threads.acquire()
        finally:
            queue.waiting -= 1
        begins()
        given_up = threading.Event()
        done = asyncio.get_running_loop().run_in_executor(
            self._executor, copy_context().run, _do, work, given_up, deadline
        )
        done.add_done_callback(lambda _: queue.threads.release())
        try:
            return await asyncio.shield(done)
        except asyncio.CancelledError:
            given_up.set()
            done.add_done_callback(lambda _: done.cancelled() or done.exception())  # or asyncio logs it as unheard
            raise

    async def share(self, lane: Hashable, same: Hashable, work: Callable[[], T]) -> T:
        """Done once for all who wait with the same key.

        Nobody joins work that has begun: it may have missed a write that came before their request.
        """
        return await self._shared.join(same, partial(self.run, lane, work, partial(self._shared.close_to_others, same)))

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def _do(work: Callable[[], T], given_up: threading.Event, deadline: float) -> T:
    if time.monotonic() > deadline:
        raise JournalError("too many requests are waiting for the database")
    unwanted.set(given_up)
    return work()
