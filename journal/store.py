import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from journal.cache import StreamCache
from journal.database import TIMEOUT_SECONDS, Batch, Database, Receipt
from journal.errors import DamagedStream, DatabaseUnavailable
from journal.streams import Draft, Stream, StreamAddress, text_ids

S = TypeVar("S")

CACHED_EVENTS = 200_000


class Journal:
    def __init__(self, database: Database, cached_events: int = CACHED_EVENTS) -> None:
        self.database = database
        self.cache = StreamCache(cached_events)
        self._locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._locks_guard = threading.Lock()

    def load(self, *addresses: StreamAddress[Any]) -> list[Stream[Any]]:
        """The streams with every write that any worker has committed so far."""
        known = list(map(self.cache.get, addresses))
        heads = self.database.heads([address.id for address in addresses])
        return [self._reach(stream, head) for stream, head in zip(known, heads, strict=True)]

    def load_one(self, address: StreamAddress[S]) -> Stream[S]:
        return self.load(address)[0]

    def newest(self, stream: Stream[S]) -> Stream[S]:
        """The latest snapshot that this worker has, without asking the database."""
        cached = self.cache.get(stream.address)
        return cached if cached.position > stream.position else stream

    def commit(self, drafts: Sequence[Draft[Any]], receipt: Receipt | None = None, erase: Sequence[str] = ()) -> None:
        batch = Batch(receipts=[receipt] if receipt else [], erase=erase)
        for draft in drafts:
            batch.events += draft.rows
            batch.texts += [(draft.before.address.id, position, text) for position, text in draft.texts]
        self.database.write(batch)
        for draft in drafts:
            if draft.rows:
                texts = {text.id: text.body for _, text in draft.texts}
                self.cache.extend(draft.before, draft.after.unsaved, texts, draft.after.state)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Lets this worker's threads do one thing in turn, where racing would only waste their work."""
        with self._locks_guard:
            semaphore = self._locks.get(name) or self._locks.setdefault(name, threading.Semaphore())
        if not semaphore.acquire(timeout=2 * TIMEOUT_SECONDS):
            raise DatabaseUnavailable("too many requests are waiting for the database")
        try:
            yield
        finally:
            semaphore.release()

    def _reach(self, known: Stream[S], head: int) -> Stream[S]:
        address = known.address
        if known.position == head:
            return known
        if known.position > head:
            # The database went back in time, as after a failover. Writing on from here would leave a gap.
            self.cache.forget(address)
        with self.lock(f"load {address.name}"):
            stream = self.cache.get(address)
            return stream if stream.position >= head else self._catch_up(stream)

    def _catch_up(self, stream: Stream[S]) -> Stream[S]:
        address = stream.address
        rows = self.database.events(address.id, stream.position)
        for position, row in enumerate(rows, stream.position + 1):
            if row.originator_version != position:
                raise DamagedStream(position, "it is missing")
        records = list(map(address.kind.topics.open, rows))
        texts = self.database.texts(address.id, stream.position) if any(map(text_ids, rows)) else {}
        return self.cache.extend(stream, records, texts, address.kind.evolve(stream.folded, records))
