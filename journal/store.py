"""Loads and commits streams through eventsourcing's event store, with this worker's cache in front."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar, cast
from uuid import UUID
from weakref import WeakValueDictionary

from eventsourcing.persistence import EventStore

from journal.cache import StreamCache
from journal.database import NO_SIDE_WRITES, TIMEOUT_SECONDS, Database, Receipt, SideWrites
from journal.errors import DamagedStream, DatabaseUnavailable, JournalError, NewerStream, WriteConflict
from journal.integrity import check_chain
from journal.records import Head, Record
from journal.streams import Draft, Stream, StreamAddress

S = TypeVar("S")

CACHED_EVENTS = 200_000
PAGE_EVENTS = 10_000  # one query stays short, and its rows are let go before the next

log = logging.getLogger("boompje")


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

    def heads(self, addresses: Sequence[StreamAddress[Any]]) -> list[Head]:
        """Loads nothing, but counts as a use of the streams that are cached."""
        for address in addresses:
            self.cache.get(address)
        return self.database.heads([address.id for address in addresses])

    def load_one(self, address: StreamAddress[S]) -> Stream[S]:
        return self.load(address)[0]

    def load_in_passing(self, address: StreamAddress[S]) -> Stream[S]:
        """For a reader who goes through many: one that is not cached stays so, and pushes no other out."""
        return (self if self.cache.get(address).position else Journal(self.database)).load_one(address)

    def read(self, address: StreamAddress[Any], after: int = 0) -> list[Record[Any]]:
        """Straight from the database."""
        try:
            return [record for page in self._pages(address, after) for record in page]
        except DamagedStream as error:
            if any(check_chain(self.database.select_events(address.id))):
                raise
            raise NewerStream(error.position, error.cause) from error

    def receipt(self, actor: str, key: str) -> Receipt | None:
        return self.database.receipt(actor, key)

    def newest(self, stream: Stream[S]) -> Stream[S]:
        """The latest snapshot that this worker has, without asking the database."""
        cached = self.cache.get(stream.address)
        return cached if cached.position > stream.position and cached.holds(stream.head) else stream

    def commit(
        self,
        drafts: Sequence[Draft[Any]],
        receipt: Receipt | None = None,
        erase: Sequence[str] = (),
        read: Iterable[tuple[UUID, Head]] = (),
        also: SideWrites = NO_SIDE_WRITES,
    ) -> None:
        """Only if the database still has the heads that the drafts began from, and those that were `read`."""
        seen = {*read, *((draft.before.address.id, draft.before.head) for draft in drafts)}
        if len(heads := dict(seen)) < len(seen):
            raise WriteConflict("a stream was read at two heads")
        receipts = [*also.receipts, *([receipt] if receipt else [])]
        beside = replace(also, texts=list(also.texts), receipts=receipts, erase=erase, heads=heads)
        for draft in drafts:
            beside.texts += [(draft.before.address.id, position, text) for position, text in draft.texts]
        records = [record for draft in drafts for record in draft.after.unsaved]
        try:
            self._store(drafts[0].before.address).put(records, beside=beside)
        except JournalError as error:
            if not isinstance(error, WriteConflict):
                self.database.writable_until = 0
            raise
        for draft in drafts:
            if draft.after.unsaved:
                texts = {text.id: text.body for _, text in draft.texts}
                self.cache.extend(draft.before, draft.after.unsaved, texts, draft.after.state)

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """Within this worker only. It saves threads from doing the same work at once; safety does not rest on it."""
        with self._locks_guard:
            semaphore = self._locks.get(name) or self._locks.setdefault(name, threading.Semaphore())
        if not semaphore.acquire(timeout=2 * TIMEOUT_SECONDS):
            raise DatabaseUnavailable("too many requests are waiting for the database")
        try:
            yield
        finally:
            semaphore.release()

    def _store(self, address: StreamAddress[Any]) -> EventStore[UUID]:
        return EventStore(address.kind.mapper, self.database)

    def _pages(self, address: StreamAddress[Any], after: int) -> Iterator[list[Record[Any]]]:
        """Each page is asked for from the last event of the one before, to see that it follows from it."""
        store, last = self._store(address), None
        while True:
            page = cast(list[Record[Any]], list(store.get(address.id, gt=after, limit=PAGE_EVENTS)))
            is_full = len(page) == PAGE_EVENTS
            if last and not (page and page.pop(0).hash == last.hash):
                raise DatabaseUnavailable(f"the database went back in time while {address.name} was read")
            yield page
            if not is_full:
                return
            last, after = page[-1], page[-1].position - 1

    def _reach(self, known: Stream[S], head: Head) -> Stream[S]:
        if known.head == head:
            return known
        with self.lock(f"load {known.address.name}"):
            if known.position >= head.position:
                self._forget(known)
            stream = self.cache.get(known.address)
            return stream if stream.holds(head) else self._catch_up(stream)

    def _forget(self, lost: Stream[Any]) -> None:
        log.warning("the database went back in time: event %d of %s is gone", lost.position, lost.address.name)
        self.cache.forget(lost)

    def _catch_up(self, stream: Stream[S]) -> Stream[S]:
        address = stream.address
        # The last known event is read again, to see that the new ones follow from it.
        records = self.read(address, after=max(stream.position - 1, 0))
        if stream.position and not (records and records.pop(0).hash == stream.hash):
            self._forget(stream)
            return self._catch_up(Stream(address))
        for position, record in enumerate(records, stream.position + 1):
            if record.position != position:
                raise DamagedStream(position, "it is missing")
        texts = self.database.texts(address.id, stream.position) if records else {}
        return self.cache.extend(stream, records, texts, address.kind.evolve(stream.folded, records))


class SnapshotJournal(Journal):
    """Shows some streams as they were when it was made, so that any number of live feeds read them without a query."""

    def __init__(self, journal: Journal, *addresses: StreamAddress[Any]) -> None:
        vars(self).update(vars(journal))
        self._streams = dict(zip(addresses, journal.load(*addresses), strict=True))

    def load(self, *addresses: StreamAddress[Any]) -> list[Stream[Any]]:
        if all(address in self._streams for address in addresses):
            return [self._streams[address] for address in addresses]
        return super().load(*addresses)
