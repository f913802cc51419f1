"""A hall full of phones asks for the same heads at once. They can share one query."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from uuid import UUID

Streams = tuple[UUID, ...]


class SharedHeads:
    """A request shares only a query that has not started yet, so it still sees every write that came before it."""

    def __init__(self, query: Callable[[Streams], list[int]]) -> None:
        self._query = query
        self._lock = threading.Lock()
        self._running: dict[Streams, Future[list[int]]] = {}
        self._next: dict[Streams, Future[list[int]]] = {}

    def __call__(self, streams: Streams) -> list[int]:
        with self._lock:
            shared = self._next.get(streams)
            running = self._running.get(streams)
            answer = self._next[streams] = shared or Future()
        if shared is None:
            if running:
                wait([running])
            self._run(streams, answer)
        return answer.result()

    def _run(self, streams: Streams, answer: Future[list[int]]) -> None:
        with self._lock:
            self._running[streams] = self._next.pop(streams)
        try:
            answer.set_result(self._query(streams))
        except BaseException as error:
            answer.set_exception(error)
        with self._lock:
            if self._running.get(streams) is answer:
                del self._running[streams]
