"""The stored rows as they were at one moment, while writers carry on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from journal.database import Database, Receipt, Select
from journal.errors import DatabaseDamaged
from journal.texts import Text

_RECEIPTS_AT_ONCE = 10_000


@dataclass(frozen=True)
class ConsistentRead:
    _select: Select

    @classmethod
    @contextmanager
    def of(cls, database: Database) -> Iterator[Self]:
        with database.frozen() as select:
            yield cls(select)

    def streams(self) -> list[UUID]:
        sql = "SELECT originator_id FROM stored_events UNION SELECT stream FROM texts ORDER BY 1"
        return [UUID(str(stream)) for (stream,) in self._select(sql)]

    def events(self, stream: UUID, position: int | None = None) -> list[StoredEvent]:
        """All of them, or the one at this position."""
        sql = "SELECT originator_version, topic, state FROM stored_events WHERE originator_id = ?"
        if position is None:
            rows = self._select(f"{sql} ORDER BY 1", stream)
        else:
            rows = self._select(f"{sql} AND originator_version = ?", stream, position)
        return [_event(stream, *row) for row in rows]

    def texts(self, stream: UUID) -> list[tuple[int, Text]]:
        sql = "SELECT position, id, salt, body FROM texts WHERE stream = ? ORDER BY 1, 2"
        return [(position, Text(*text)) for position, *text in self._select(sql, stream)]

    def receipts(self) -> Iterator[Receipt]:
        sql = f"SELECT {', '.join(Receipt._fields)} FROM receipts WHERE (actor, key) > (?, ?) ORDER BY 1, 2 LIMIT ?"
        after: tuple[str, ...] = ("", "")
        while rows := self._select(sql, *after, _RECEIPTS_AT_ONCE):
            yield from map(Receipt._make, rows)
            after = rows[-1][:2]


def _event(stream: UUID, position: object, topic: object, state: object) -> StoredEvent:
    if not (isinstance(position, int) and isinstance(topic, str) and isinstance(state, str | bytes)):
        raise DatabaseDamaged("the database is damaged: a row holds values of the wrong type")
    # SQLite turns bytes into text when someone edits them with its string functions.
    return StoredEvent(stream, position, topic, state.encode() if isinstance(state, str) else state)
