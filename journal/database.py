"""eventsourcing's recorder, extended with the texts and receipts that are stored beside the events."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from eventsourcing.persistence import AggregateRecorder, StoredEvent

from journal.texts import Text

TIMEOUT_SECONDS = 5.0


class Receipt(NamedTuple):
    """Proof that a request with an idempotency key was carried out, and where."""

    actor: str
    key: str
    digest: str
    first_position: int
    last_position: int


@dataclass
class SideWrites:
    """What a transaction writes beside its events."""

    texts: list[tuple[UUID, int, Text]] = field(default_factory=list)
    receipts: list[Receipt] = field(default_factory=list)
    erase: Sequence[str] = ()


NO_SIDE_WRITES = SideWrites()


class Select(Protocol):
    def __call__(self, sql: str, /, *values: object) -> list[tuple[Any, ...]]: ...


class Database(AggregateRecorder):
    """The SQL here is the same for both databases."""

    def heads(self, streams: Sequence[UUID]) -> list[int]:
        """The last position of each stream, 0 for one without events, in one query."""
        head = "(SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?)"
        columns = ", ".join(f"{head} AS head{index}" for index in range(len(streams)))
        return [position or 0 for position in self.query(f"SELECT {columns}", *streams)[0]]

    def texts(self, stream: UUID, after: int) -> dict[str, str]:
        sql = "SELECT id, body FROM texts WHERE stream = ? AND position > ?"
        return dict(self.query(sql, stream, after))

    def receipt(self, actor: str, key: str) -> Receipt | None:
        sql = f"SELECT {', '.join(Receipt._fields)} FROM receipts WHERE actor = ? AND key = ?"
        return next((Receipt(*row) for row in self.query(sql, actor, key)), None)

    def insert_events(
        self, stored_events: Sequence[StoredEvent], beside: SideWrites = NO_SIDE_WRITES, **_: Any
    ) -> Sequence[int] | None:
        """`EventStore.put` ends here. All is stored in one transaction, or nothing is."""
        with self.transaction() as cursor:
            self.insert(cursor, stored_events, beside)
        return None

    def insert(self, cursor: Any, events: Sequence[StoredEvent], beside: SideWrites) -> None:
        if events:
            self.insert_rows(cursor, events)
        if beside.texts:
            sql = "INSERT INTO texts (stream, position, id, salt, body) VALUES (?, ?, ?, ?, ?)"
            self.execute(cursor, sql, [(stream, position, *text) for stream, position, text in beside.texts])
        if beside.receipts:
            sql = f"INSERT INTO receipts ({', '.join(Receipt._fields)}) VALUES (?, ?, ?, ?, ?)"
            self.execute(cursor, sql, beside.receipts)
        if beside.erase:
            self.execute(cursor, "DELETE FROM texts WHERE id = ?", [(text,) for text in beside.erase])

    @abstractmethod
    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def frozen(self) -> AbstractContextManager[Select]:
        """Queries that all see the same moment, and hold up no writer."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[Any]:
        """A cursor whose writes are committed together."""

    @abstractmethod
    def insert_rows(self, cursor: Any, events: Sequence[StoredEvent]) -> None: ...

    @abstractmethod
    def execute(self, cursor: Any, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
