"""Rendered reads, for REST and for the pages' polls.

An answer is kept under the hashes of the streams that it read, so it cannot outlast a write. One that read the clock
is good until the minute ends.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from api.rest.answers import Answer
from api.workers.pool import Pool
from service.access import Access
from service.runtime import Runtime
from service.stream_heads import StreamHeads

CACHED_BYTES = 32 * 1024 * 1024
MAX_REQUESTS = 10_000
_ENTRY_BYTES = 2048  # allows for the key, so that many tiny answers are bounded too


class _Grounds(NamedTuple):
    heads: StreamHeads
    minute: int | None


class _Kept(NamedTuple):
    answer: Answer
    grounds: _Grounds  # what it rests on besides the club and the stream


class _Admitted(NamedTuple):
    """A request that was answered. It does not hold the answer, so that the cache alone bounds those."""

    key: Hashable
    of_answer: _Grounds  # tells this answer from a later one under the same key
    grounds: _Grounds  # of the answer and of the caller's right together


class AnswerCache:
    def __init__(self, runtime: Runtime, checks: Pool) -> None:
        self._runtime = runtime
        self._checks = checks
        self._answers: OrderedDict[Hashable, _Kept] = OrderedDict()
        self._bytes = 0
        self._requests: dict[bytes, _Admitted] = {}
        self._making: WeakValueDictionary[Hashable, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    async def repeated(self, request: bytes) -> Answer | None:
        """The answer to an identical earlier request. While its streams stand, it has the same right and answer."""
        if (known := self._requests.get(request)) is None:
            return None
        key, of_answer, grounds = known
        if not (self._in_time(grounds) and (kept := self._get(key)) and kept.grounds is of_answer):
            return None
        heads = grounds.heads
        stands = await self._checks.share(heads.addresses, heads, partial(heads.is_current, self._runtime))
        return kept.answer if stands else None

    def answer(self, request: bytes, what: Hashable, access: Access[Any], make: Callable[[], Answer]) -> Answer:
        """For a caller who is admitted. Of the requests that come for one answer together, only one makes it."""
        outside, minute = access.outside, self._minute()
        reader = access.caller, access.request.language.locale
        key = (what, reader, access.moment, access.club.hash, access.stream.hash)
        with self._lock:
            making = self._making.get(key) or self._making.setdefault(key, threading.Semaphore())
        with making:
            kept = self._get(key)
            if not (kept and self._in_time(kept.grounds) and kept.grounds.heads.is_current(self._runtime)):
                answer = make()
                if outside.made:
                    return answer
                kept = _Kept(answer, _Grounds(StreamHeads.of(outside.streams), minute if outside.clock else None))
                self._put(key, kept)
        if access.moment is None:
            self._remember(request, key, access, kept.grounds, minute)
        return kept.answer

    def _remember(self, request: bytes, key: Hashable, access: Access[Any], of_answer: _Grounds, minute: int) -> None:
        others = dict(zip(*of_answer.heads, strict=True))
        admitted = access.request.admitted_on
        # A stream that moved on during the request has no one hash that both the right and the answer rest on.
        if all(admitted.get(address, digest) == digest for address, digest in others.items()):
            if len(self._requests) >= MAX_REQUESTS:
                self._requests.clear()
            timed = access.outside.clock or of_answer.minute is not None
            grounds = _Grounds(StreamHeads.of(admitted | others), minute if timed else None)
            self._requests[request] = _Admitted(key, of_answer, grounds)

    def _minute(self) -> int:
        return int(self._runtime.clock().timestamp()) // 60

    def _in_time(self, grounds: _Grounds) -> bool:
        return grounds.minute is None or grounds.minute == self._minute()

    def _get(self, key: Hashable) -> _Kept | None:
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
            return self._answers.get(key)

    def _put(self, key: Hashable, kept: _Kept) -> None:
        if _size(kept) > CACHED_BYTES // 4:
            return  # it would push out what the hall is polling
        with self._lock:
            if replaced := self._answers.pop(key, None):
                self._bytes -= _size(replaced)
            self._answers[key] = kept
            self._bytes += _size(kept)
            while self._bytes > CACHED_BYTES:
                self._bytes -= _size(self._answers.popitem(last=False)[1])


def digest_of(*values: object) -> bytes:
    """A key that is short, however long a stranger makes an address."""
    return sha256(ascii(values).encode()).digest()


def _size(kept: _Kept) -> int:
    return len(kept.answer.content) + _ENTRY_BYTES
