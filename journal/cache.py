import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar
from uuid import UUID

from journal.records import Record
from journal.streams import Stream, StreamAddress

S = TypeVar("S")


class StreamCache:
    """This worker's streams, made of committed rows only. The least recently used go first.

    A stream counts for a third of the room at most. A huge one would otherwise go for any write elsewhere, and be
    loaded again by its next reader.
    """

    def __init__(self, max_events: int) -> None:
        self._max_events = max_events
        self._streams: OrderedDict[UUID, Stream[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self.events = 0

    def get(self, address: StreamAddress[S]) -> Stream[S]:
        with self._lock:
            stream = self._streams.get(address.id)
            if stream is None:
                return Stream(address)
            self._streams.move_to_end(address.id)
            return stream

    def forget(self, lost: Stream[Any]) -> None:
        """Drop this snapshot, or one that continues it."""
        with self._lock:
            if (cached := self._streams.get(lost.address.id)) and cached.holds(lost.head):
                self.events -= self._weight(self._streams.pop(lost.address.id))

    def extend(self, base: Stream[S], records: Sequence[Record[Any]], texts: Mapping[str, str], state: S) -> Stream[S]:
        """The stream after these committed records. It is cached, unless the cache has a later snapshot."""
        with self._lock:
            log = base.log
            shared = min(len(log) - base.stored, len(records))
            if shared and log[base.stored + shared - 1].hash != records[shared - 1].hash:
                log = log[: base.stored]  # the rest is what the database lost, and other snapshots still read it
            base.texts.update(texts)
            log.extend(records[len(log) - base.stored :])
            stream = Stream(base.address, state, base.stored + len(records), log, base.texts)
            known = self._streams.get(base.address.id)
            if stream.stored > (known.stored if known else 0):
                self._streams[base.address.id] = stream
                self._streams.move_to_end(base.address.id)
                self.events += self._weight(stream) - (self._weight(known) if known else 0)
            while self.events > self._max_events:
                self.events -= self._weight(self._streams.popitem(last=False)[1])
        return stream

    def _weight(self, stream: Stream[Any]) -> int:
        return min(stream.stored, self._max_events // 3)
