import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class _Job:
    task: asyncio.Task[Any]
    callers: int = 0


class SharedTasks:
    """One task for all who ask for the same at the same time. It is cancelled when the last of them leaves."""

    def __init__(self) -> None:
        self._open: dict[Hashable, _Job] = {}

    async def join(self, key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if (job := self._open.get(key)) is None or job.task.done():
            job = self._open[key] = _Job(asyncio.create_task(start()))
        job.callers += 1
        try:
            result: T = await asyncio.shield(job.task)
            return result
        finally:
            job.callers -= 1
            if not job.callers:
                job.task.cancel()
                if self._open.get(key) is job:
                    del self._open[key]

    def close_to_others(self, key: Hashable) -> None:
        """Whoever asks from now on starts a new task."""
        self._open.pop(key, None)
