"""A little about each of many streams, kept after the streams themselves have left the cache."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from journal.records import Head
from journal.store import Journal
from journal.streams import Stream, StreamAddress

S = TypeVar("S")
T = TypeVar("T")

Summarize = Callable[[Stream[S]], T]
"""Reads a stream's events or state, but not its texts, which can be erased. Its result is never changed."""

KEPT_SUMMARIES = 20_000


class SummaryCache:
    """A summary is used only while the database has the head that it was made at, so it is never out of date."""

    def __init__(self, most: int = KEPT_SUMMARIES) -> None:
        self._most = most
        self._kept: OrderedDict[tuple[str, object], tuple[Head, object]] = OrderedDict()
        self._lock = threading.Lock()

    def read(
        self, journal: Journal, addresses: Sequence[StreamAddress[S]], summarize: Summarize[S, T]
    ) -> list[tuple[Head, T]]:
        """Each with the head that it is of. Loads only the streams that have changed, one at a time."""
        heads = journal.database.heads([address.id for address in addresses])
        return [self._at(journal, address, head, summarize) for address, head in zip(addresses, heads, strict=True)]

    def _at(
        self, journal: Journal, address: StreamAddress[S], head: Head, summarize: Summarize[Any, T]
    ) -> tuple[Head, T]:
        key = address.name, summarize
        with self._lock:
            if (kept := self._kept.get(key)) and kept[0] == head:
                self._kept.move_to_end(key)
                return head, cast(T, kept[1])
        stream = journal.load_one(address)
        summary = summarize(stream)
        with self._lock:
            self._kept[key] = stream.head, summary
            self._kept.move_to_end(key)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
        return stream.head, summary
