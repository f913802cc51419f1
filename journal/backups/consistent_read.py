"""The stored rows as they were at one moment, while writers carry on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from journal.database import Database, Receipt, Select
from journal.errors import DatabaseDamaged
from journal.records import Text

_RECEIPTS_AT_ONCE = 10_000
_ACTORS_AT_ONCE = 200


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

    def first_events(self, topic_start: str) -> list[StoredEvent]:
        """Of the streams that begin with such a topic."""
        sql = "SELECT originator_id, topic, state FROM stored_events WHERE originator_version = 1 AND topic LIKE ?"
        return [_event(UUID(str(stream)), 1, *row) for stream, *row in self._select(sql, f"{topic_start}%")]

    def receipts(self, actors: Collection[str] | None = None) -> Iterator[Receipt]:
        """All of them, or those of these actors, which are found by the table's key."""
        if actors is None:
            yield from self._receipts("TRUE")
            return
        in_order = sorted(actors)
        for start in range(0, len(in_order), _ACTORS_AT_ONCE):
            some = in_order[start : start + _ACTORS_AT_ONCE]
            yield from self._receipts(f"actor IN ({', '.join('?' * len(some))})", *some)

    def _receipts(self, where: str, *values: str) -> Iterator[Receipt]:
        columns = ", ".join(Receipt._fields)
        sql = f"SELECT {columns} FROM receipts WHERE {where} AND (actor, key) > (?, ?) ORDER BY 1, 2 LIMIT ?"
        after: tuple[str, ...] = ("", "")
        while rows := self._select(sql, *values, *after, _RECEIPTS_AT_ONCE):
            yield from map(Receipt._make, rows)
            after = rows[-1][:2]


def _event(stream: UUID, position: object, topic: object, state: object) -> StoredEvent:
    if not (isinstance(position, int) and isinstance(topic, str) and isinstance(state, str | bytes)):
        raise DatabaseDamaged("the database is damaged: a row holds values of the wrong type")
    # SQLite turns bytes into text when someone edits them with its string functions.
    return StoredEvent(stream, position, topic, state.encode() if isinstance(state, str) else state)
