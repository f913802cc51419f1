"""One worker's threads. /health, /metrics and the static files need none of them."""

import sys
from collections.abc import Callable, Hashable
from math import inf
from typing import Any, TypeVar

from litestar import Request

from api.workers.pool import Pool
from api.workers.stopping import while_awaited
from service.credentials import Caller

T = TypeVar("T")

# Python runs one thread at a time. A deal lets go of the interpreter some thirty times, and beside a busy thread it
# waits this long to get it back each time. The default is 0.005.
SWITCH_SECONDS = 0.0005


class Pools:
    def __init__(self) -> None:
        self.checks = Pool("checks", threads=4, per_lane=1, most_waiting=2000, patience=10)
        self.reads = Pool("reads", threads=12, per_lane=3, most_waiting=1000, patience=60)
        self.writes = Pool("writes", threads=12, per_lane=3, most_waiting=1000, patience=10)
        self.groups = Pool("groups", threads=8, per_lane=1, most_waiting=100, patience=10)
        self.heavy = Pool("heavy", threads=2, per_lane=1, most_waiting=500, patience=inf)
        # What strangers ask of a public club does not stand before what its own people need.
        self.heavy_for_public = Pool("heavy-public", threads=1, per_lane=1, most_waiting=16, patience=inf)

    async def heavy_read(
        self, request: Request[Any, Any, Any], caller: Caller, same: Hashable, work: Callable[[], T]
    ) -> T:
        pool = self.heavy_for_public if caller.role == "public" else self.heavy
        return await while_awaited(request, pool.share(request.path_params.get("club"), same, work))

    async def upload(self, request: Request[Any, Any, Any], work: Callable[[], T]) -> T:
        return await self.heavy.run(request.path_params.get("club"), work)

    def close(self) -> None:
        for pool in vars(self).values():
            pool.close()


def pools_of(request: Request[Any, Any, Any]) -> Pools:
    pools: Pools = request.app.state.pools
    return pools


def switch_threads_often() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
