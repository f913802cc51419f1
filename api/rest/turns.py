"""On SQLite, writes to one stream run one after another in one thread.

In threads of their own they would wait for the same lock, use up the readers' pool, and keep taking the interpreter
from the one that holds the lock. On PostgreSQL a write mostly waits for the server, so there threads pay.
"""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from litestar.concurrency import sync_to_thread

T = TypeVar("T")

LANES = 8
PATIENCE_SECONDS = 0.5


class Turns:
    def __init__(self, on_sqlite: bool) -> None:
        self._lanes = [ThreadPoolExecutor(1, "writes") for _ in range(LANES if on_sqlite else 0)]

    async def run(self, stream: Hashable, write: Callable[[], T]) -> T:
        """Behind a slow write, the next leaves the lane and goes ahead: safety and time limits are the journal's."""
        if not self._lanes:
            return await sync_to_thread(write)
        turn = self._lanes[hash(stream) % LANES].submit(copy_context().run, write)
        done = asyncio.wrap_future(turn)
        await asyncio.wait([done], timeout=PATIENCE_SECONDS)
        return await (sync_to_thread(write) if turn.cancel() else done)

    def close(self) -> None:
        for lane in self._lanes:
            lane.shutdown()
