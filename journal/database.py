"""eventsourcing's recorder, extended with the texts, receipts and summaries that are stored beside the events."""

import time
from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from journal.errors import WriteConflict
from journal.records import Head, Text

TIMEOUT_SECONDS = 5.0
PROBE_HOLDS_SECONDS = 1.0  # anyone may ask for a health check, and must not keep the disk busy with it

HEADS_A_QUERY = 200  # SQLite joins 500 selects at most
_VALUES_A_QUERY = 500
_HASH_OF_ROW = "substr(state, 10, 64)"
_LAST_ROW = "FROM stored_events WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1"


class Receipt(NamedTuple):
    """Proof that a request with an idempotency key was carried out, and where."""

    actor: str
    key: str
    digest: str
    first_position: int
    last_position: int


class SummaryRow(NamedTuple):
    stream: UUID
    name: str
    code: str  # the version of the code that made it
    digest: str  # of the head's hash and the body
    body: bytes


@dataclass
class SideWrites:
    """What a transaction writes beside its events, and the heads that it may only be committed on."""

    texts: list[tuple[UUID, int, Text]] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)
    erase: Sequence[str] = ()
    heads: Mapping[UUID, Head] = field(default_factory=dict)
    copied: "Iterable[Rows]" = ()  # whole streams from another database, read once and a batch at a time
    ended_actors: Sequence[str] = ()  # they can retry nothing, so their receipts go
    ended_streams: Sequence[UUID] = ()  # nobody reads them again, so their summaries go


Rows = tuple[list[StoredEvent], SideWrites]

NO_SIDE_WRITES = SideWrites()

# The transaction that `reserved` has begun for this thread, and its cursor.
_reservation: ContextVar[tuple[ExitStack, Any] | None] = ContextVar("reservation", default=None)


class Select(Protocol):
    def __call__(self, sql: str, /, *values: object) -> list[tuple[Any, ...]]: ...


class Database(AggregateRecorder):
    """The SQL here is the same for both databases."""

    writable_until = 0.0

    def heads(self, streams: Sequence[UUID]) -> list[Head]:
        """In one query, unless they are very many."""
        return _heads(self.query, streams)

    def last_events(self) -> list[bytes]:
        """The stored bytes of every stream's last event. It skips from stream to stream, and reads no other rows."""
        first = "SELECT originator_id FROM stored_events {} ORDER BY 1 LIMIT 1"
        sql = (
            f"WITH RECURSIVE streams (id) AS (SELECT ({first.format('')}) UNION ALL "
            f"SELECT ({first.format('WHERE originator_id > id')}) FROM streams WHERE id IS NOT NULL) "
            f"SELECT (SELECT state {_LAST_ROW.replace('?', 'id')}) FROM streams WHERE id IS NOT NULL"
        )
        return [state for (state,) in self.query(sql)]

    def last_events_of(self, streams: Sequence[UUID]) -> list[bytes]:
        last = f"SELECT * FROM (SELECT state {_LAST_ROW}) AS head"
        batches = (streams[start : start + HEADS_A_QUERY] for start in range(0, len(streams), HEADS_A_QUERY))
        return [state for some in batches for (state,) in self.query(" UNION ALL ".join([last] * len(some)), *some)]

    def texts(self, stream: UUID, after: int) -> dict[str, str]:
        sql = "SELECT id, body FROM texts WHERE stream = ? AND position > ?"
        return dict(self.query(sql, stream, after))

    def texts_by_id(self, ids: Sequence[str]) -> dict[str, str]:
        return dict(self._among("SELECT id, body FROM texts WHERE id", ids))

    def texts_of(self, streams: Sequence[UUID]) -> dict[str, str]:
        return dict(self._among("SELECT id, body FROM texts WHERE stream", streams, order="ORDER BY stream, position"))

    def summaries(self, streams: Sequence[UUID], name: str, code: str) -> list[SummaryRow]:
        sql = f"SELECT {', '.join(SummaryRow._fields)} FROM summaries WHERE name = ? AND code = ? AND stream"
        return [SummaryRow(UUID(str(stream)), *rest) for stream, *rest in self._among(sql, streams, name, code)]

    def store_summaries(self, rows: Sequence[SummaryRow]) -> None:
        """What other code made of these streams goes, since its names may never come back."""
        upsert = (
            f"INSERT INTO summaries ({', '.join(SummaryRow._fields)}) VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT (stream, name) "
            "DO UPDATE SET code = excluded.code, digest = excluded.digest, body = excluded.body"
        )
        rows = sorted(rows)
        with self.expendable_transaction() as cursor:
            others = [(row.stream, row.code) for row in rows]
            self.execute(cursor, "DELETE FROM summaries WHERE stream = ? AND code <> ?", others)
            self.execute(cursor, upsert, rows)

    def receipt(self, actor: str, key: str) -> Receipt | None:
        sql = f"SELECT {', '.join(Receipt._fields)} FROM receipts WHERE actor = ? AND key = ?"
        return next((Receipt(*row) for row in self.query(sql, actor, key)), None)

    def insert_events(
        self, stored_events: Sequence[StoredEvent], beside: SideWrites = NO_SIDE_WRITES, **_: Any
    ) -> Sequence[int] | None:
        """`EventStore.put` ends here. All is stored in one transaction, or nothing is."""
        ending, cursor = _reservation.get() or self._begin()
        with ending:
            if beside.heads:
                select = self.hold(cursor, list(beside.heads), {event.originator_id for event in stored_events})
                if _heads(select, list(beside.heads)) != list(beside.heads.values()):
                    raise WriteConflict("a stream has another head")
            self.insert(cursor, stored_events, beside)
        return None

    @contextmanager
    def reserved(self, streams: Sequence[UUID], written: Container[object]) -> Iterator[None]:
        """Begins the transaction of one `insert_events` early. Until then, other writers of these streams wait."""
        ending, cursor = begun = self._begin()
        token = _reservation.set(begun)
        with ending:
            try:
                self.hold(cursor, streams, written)
                yield
            finally:
                _reservation.reset(token)

    def _begin(self) -> tuple[ExitStack, Any]:
        ending = ExitStack()
        return ending, ending.enter_context(self.transaction())

    def check_writable(self) -> None:
        """Fails as a write would."""
        self.query("SELECT 1 FROM stored_events LIMIT 1")
        if time.monotonic() >= self.writable_until:
            self.probe()
            self.writable_until = time.monotonic() + PROBE_HOLDS_SECONDS

    def insert(self, cursor: Any, events: Sequence[StoredEvent], beside: SideWrites) -> None:
        if events:
            self.insert_rows(cursor, events)
        for rows in beside.copied:
            self.insert(cursor, *rows)
        if beside.texts:
            sql = "INSERT INTO texts (stream, position, id, salt, body) VALUES (?, ?, ?, ?, ?)"
            self.execute(cursor, sql, [(stream, position, *text) for stream, position, text in beside.texts])
        if beside.receipts:
            sql = f"INSERT INTO receipts ({', '.join(Receipt._fields)}) VALUES (?, ?, ?, ?, ?)"
            self.execute(cursor, sql, beside.receipts)
        for sql, values in (
            ("DELETE FROM texts WHERE id = ?", beside.erase),
            ("DELETE FROM receipts WHERE actor = ?", beside.ended_actors),
            ("DELETE FROM summaries WHERE stream = ?", beside.ended_streams),
        ):
            if values:
                self.execute(cursor, sql, [(value,) for value in values])

    def _among(self, sql: str, among: Sequence[object], *values: object, order: str = "") -> list[tuple[Any, ...]]:
        """`sql` ends in the column that must be `among` these."""
        batches = (among[start : start + _VALUES_A_QUERY] for start in range(0, len(among), _VALUES_A_QUERY))
        return [
            row
            for some in batches
            for row in self.query(f"{sql} IN ({', '.join('?' * len(some))}) {order}", *values, *some)
        ]

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def frozen(self) -> AbstractContextManager[Select]:
        """Queries that all see the same moment, and hold up no writer."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Any]:
        """A cursor whose writes are committed together."""

    @abstractmethod
    def expendable_transaction(self) -> AbstractContextManager[Any]:
        """For writes that may be lost. It fails sooner than wait for another writer, and does not wait for the disk."""

    @abstractmethod
    def hold(self, cursor: Any, streams: Sequence[UUID], written: Container[object]) -> Select:
        """Keep others from writing these streams until the transaction ends. Gives its queries."""

    @abstractmethod
    def probe(self) -> None:
        """Commit a write that takes more room than a deal, and leaves no row behind."""

    @abstractmethod
    def insert_rows(self, cursor: Any, events: Sequence[StoredEvent]) -> None: ...

    @abstractmethod
    def execute(self, cursor: Any, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


def _heads(select: Select, streams: Sequence[UUID]) -> list[Head]:
    starts = range(0, len(streams), HEADS_A_QUERY)
    return [head for start in starts for head in _some_heads(select, streams[start : start + HEADS_A_QUERY])]


def _some_heads(select: Select, streams: Sequence[UUID]) -> list[Head]:
    sql = " UNION ALL ".join(
        f"SELECT * FROM (SELECT {index}, originator_version, {_HASH_OF_ROW} {_LAST_ROW}) AS head"
        for index in range(len(streams))
    )
    heads = [Head()] * len(streams)
    for index, position, digest in select(sql, *streams):
        heads[index] = Head(position, digest.decode(errors="replace") if isinstance(digest, bytes) else digest)
    return heads
