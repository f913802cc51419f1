"""One worker's threads. /health, /metrics and the static files need none of them."""

import sys
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread
from litestar import Request

from api.server.cancelling import cancel_on_disconnect, too_busy
from api.server.sharing import SharedTasks
from service.core.credentials import Caller
from service.core.runtime import JournalError

T = TypeVar("T")

# Python runs one thread at a time. A deal lets go of the interpreter some thirty times, and beside a busy thread it
# waits this long to get it back each time. The default is 0.005.
SWITCH_SECONDS = 0.0005


class Lane(NamedTuple):
    """Requests that wait for each other, such as those of one season."""

    name: Hashable
    most_waiting: int = 1000


@dataclass
class Pool:
    """Threads for one kind of work. Each lane takes only a few, and waits for those without one."""

    threads: CapacityLimiter
    per_lane: int
    patience: float = inf  # seconds that work may wait to begin
    _lanes: WeakValueDictionary[Lane, CapacityLimiter] = field(default_factory=WeakValueDictionary)
    _shared: SharedTasks = field(default_factory=SharedTasks)

    async def run(self, lane: Lane, work: Callable[[], T], on_turn: Callable[[], object] = lambda: None) -> T:
        deadline = time.monotonic() + self.patience

        def work_in_time() -> T:
            if time.monotonic() > deadline:
                raise JournalError("too many requests are waiting for the database")
            return work()

        limiter = self._lanes.get(lane) or self._lanes.setdefault(lane, CapacityLimiter(self.per_lane))
        if not limiter.available_tokens and limiter.statistics().tasks_waiting >= lane.most_waiting:
            raise too_busy()
        async with limiter:
            on_turn()
            return await to_thread.run_sync(work_in_time, limiter=self.threads)

    async def share(self, lane: Lane, key: Hashable, work: Callable[[], T]) -> T:
        """Done once for all who wait with the same key.

        Nobody joins work that has begun: it may have missed a write that came before their request.
        """
        return await self._shared.join(key, partial(self.run, lane, work, partial(self._shared.close_to_others, key)))


class Pools:
    def __init__(self) -> None:
        self.reads = Pool(CapacityLimiter(12), per_lane=3, patience=60)
        self.writes = Pool(CapacityLimiter(12), per_lane=3, patience=10)
        self.heavy = Pool(CapacityLimiter(3), per_lane=1)
        self.mail = Pool(CapacityLimiter(4), per_lane=1)

    async def heavy_read(
        self, request: Request[Any, Any, Any], caller: Caller, key: Hashable, work: Callable[[], T]
    ) -> T:
        # All strangers together get one thread, so they never stand before a club's own people.
        lane = Lane(None, most_waiting=16) if caller.role == "public" else _heavy_lane(request)
        return await cancel_on_disconnect(request, self.heavy.share(lane, key, work))

    async def upload(self, request: Request[Any, Any, Any], work: Callable[[], T]) -> T:
        return await self.heavy.run(_heavy_lane(request), work)

    async def send_mail(self, request: Request[Any, Any, Any], work: Callable[[], T]) -> T:
        """A slow mail server takes no thread that play needs. A club's second tap waits for its first."""
        return await self.mail.run(Lane(request.path_params["club"], most_waiting=8), work)


def _heavy_lane(request: Request[Any, Any, Any]) -> Lane:
    return Lane(request.path_params.get("club"), most_waiting=500)


def pools_of(request: Request[Any, Any, Any]) -> Pools:
    pools: Pools = request.app.state.pools
    return pools


def switch_threads_often() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
