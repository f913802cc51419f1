"""Writes that arrive while their stream is being written wait together, and are then stored in one commit."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from api.workers.pools import Pools
from service.runtime import Runtime
from service.write_groups import write_together

T = TypeVar("T")

LARGEST_GROUP = 32


class _Group(NamedTuple):
    writes: list[Callable[[Runtime], Any]]
    answers: asyncio.Task[list[Any]]


class WriteGroups:
    def __init__(self, runtime: Runtime, pools: Pools) -> None:
        self._runtime = runtime
        self._pools = pools
        self._open: dict[Hashable, _Group] = {}

    async def run(self, stream: Hashable, write: Callable[[Runtime], T]) -> T:
        group = self._open.get(stream)
        if group is None or len(group.writes) >= LARGEST_GROUP:
            writes: list[Callable[[Runtime], Any]] = []
            group = self._open[stream] = _Group(writes, asyncio.create_task(self._store(stream, writes)))
        index = len(group.writes)
        group.writes.append(write)
        answer: T | None = (await asyncio.shield(group.answers))[index]
        return await self._pools.writes.run(stream, partial(write, self._runtime)) if answer is None else answer

    async def _store(self, stream: Hashable, writes: list[Callable[[Runtime], Any]]) -> list[Any]:
        def close() -> None:
            if stream in self._open and self._open[stream].writes is writes:
                del self._open[stream]

        try:
            return await self._pools.groups.run(stream, partial(write_together, self._runtime, writes), close)
        finally:
            close()
