"""Rendered answers of the routes and pages that are `cacheable`.

Such a read rests on nothing but its club, its own stream and the minute. Those are in the key, so an answer cannot
outlast a write, and nothing needs to be invalidated.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from hashlib import sha256
from typing import Any
from weakref import WeakValueDictionary

from api.server.answers import Answer
from service.core.access import Access

CACHED_BYTES = 32 * 1024 * 1024
_ENTRY_BYTES = 2048  # allows for the key, so that many tiny answers are bounded too


class AnswerCache:
    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, Answer] = OrderedDict()
        self._bytes = 0
        self._rendering: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    def answer(self, what: Hashable, access: Access[Any], render: Callable[[], Answer]) -> Answer:
        """Of the requests that come for one answer together, only one renders it."""
        minute = int(access.request.runtime.clock().timestamp()) // 60
        reader = access.caller, access.request.language.locale
        key = (what, reader, access.club.hash, access.stream.hash, access.moment, minute)
        with self._lock:
            rendering = self._rendering.get(key) or self._rendering.setdefault(key, threading.Semaphore())
        with rendering:
            if (answer := self._get(key)) is None:
                self._put(key, answer := render())
        return answer

    def _get(self, key: Hashable) -> Answer | None:
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
            return self._answers.get(key)

    def _put(self, key: Hashable, answer: Answer) -> None:
        if _size(answer) > CACHED_BYTES // 4:
            return  # it would push out what the hall is polling
        with self._lock:
            self._answers[key] = answer
            self._bytes += _size(answer)
            while self._bytes > CACHED_BYTES:
                self._bytes -= _size(self._answers.popitem(last=False)[1])


def digest_of(*values: object) -> bytes:
    """A key that is short, however long a stranger makes an address."""
    return sha256(ascii(values).encode()).digest()


def _size(answer: Answer) -> int:
    return len(answer.content) + _ENTRY_BYTES
