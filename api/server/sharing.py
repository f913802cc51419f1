import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

from anyio import CancelScope

T = TypeVar("T")


@dataclass
class _Job:
    task: asyncio.Task[Any]
    scope: CancelScope  # unlike cancelling the task, this reaches a thread, and waits for it
    callers: int = 0


class SharedTasks:
    """One task for all who ask for the same at the same time. It is cancelled when the last of them leaves."""

    def __init__(self) -> None:
        self._open: dict[Hashable, _Job] = {}

    async def join(self, key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if (job := self._open.get(key)) is None or job.task.done():
            scope = CancelScope()
            job = self._open[key] = _Job(asyncio.create_task(_run_in(scope, start)), scope)
        job.callers += 1
        try:
            result: T = await asyncio.shield(job.task)
            return result
        finally:
            job.callers -= 1
            if not job.callers:
                job.scope.cancel()
                job.task.add_done_callback(lambda task: task.cancelled() or task.exception())  # or asyncio logs it
                if self._open.get(key) is job:
                    del self._open[key]

    def close_to_others(self, key: Hashable) -> None:
        """Whoever asks from now on starts a new task."""
        self._open.pop(key, None)


async def _run_in(scope: CancelScope, start: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
    with scope:
        return await start()
    return None
