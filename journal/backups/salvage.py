"""Reads all that can still be read of a database with bad pages, and keeps account of the rest."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from eventsourcing.persistence import StoredEvent

from journal.backups.consistent_read import ConsistentRead
from journal.database import Receipt
from journal.errors import DatabaseDamaged
from journal.integrity import Damage, text_refs, whole_commands
from journal.records import Text

_STARTING_POINTS = [UUID(int=step << 120) for step in range(256)] + [UUID(int=2**128 - 1)]


@dataclass(frozen=True)
class Salvage(ConsistentRead):
    """Of a whole database it gives the same rows as a plain read. Ask for a stream's events before its texts."""

    unread: dict[UUID, Damage] = field(default_factory=dict)  # the first event of a stream that is lost, or its text
    unread_tables: dict[str, str] = field(default_factory=dict)  # with the cause
    _cut_short: dict[UUID, int] = field(default_factory=dict)

    def streams(self) -> list[UUID]:
        """If the list cannot be read through, it is walked in both directions from many points, up to each bad page."""
        try:
            return super().streams()
        except (DatabaseDamaged, ValueError) as error:
            self.unread_tables["the list of streams"] = str(error)
        found: set[UUID] = set()
        with suppress(DatabaseDamaged, ValueError):
            found |= {UUID(str(stream)) for (stream,) in self._select("SELECT DISTINCT stream FROM texts")}
        for direction in ("> ? ORDER BY 1", "< ? ORDER BY 1 DESC"):
            sql, visited = f"SELECT originator_id FROM stored_events WHERE originator_id {direction} LIMIT 1", set()
            for stream in [*found, *_STARTING_POINTS]:
                with suppress(DatabaseDamaged, ValueError):
                    while stream not in visited and (rows := self._select(sql, stream)):
                        visited.add(stream)
                        found.add(stream := UUID(str(rows[0][0])))
        return sorted(found)

    def events(self, stream: UUID, position: int | None = None) -> list[StoredEvent]:
        """Up to the last whole command before a bad page, so that what is left of the stream can be used."""
        try:
            return super().events(stream, position)
        except DatabaseDamaged as error:
            cause = f"it cannot be read: {error}"
        rows: list[StoredEvent] = []
        with suppress(DatabaseDamaged):
            while row := super().events(stream, len(rows) + 1):
                rows += row
        rows = whole_commands(rows)
        self.unread[stream], self._cut_short[stream] = Damage(len(rows) + 1, cause), len(rows)
        return rows

    def texts(self, stream: UUID) -> list[tuple[int, Text]]:
        try:
            texts = super().texts(stream)
        except DatabaseDamaged:
            texts = list(self._texts_one_by_one(stream))
        return [(position, text) for position, text in texts if position <= self._cut_short.get(stream, position)]

    def receipts(self, actors: Collection[str] | None = None) -> Iterator[Receipt]:
        try:
            yield from super().receipts(actors)
        except DatabaseDamaged as error:
            self.unread_tables["the receipts of idempotency keys"] = str(error)

    def _texts_one_by_one(self, stream: UUID) -> Iterator[tuple[int, Text]]:
        for position, text_id, _ in text_refs(self.events(stream)):
            try:
                rows = self._select("SELECT position, id, salt, body FROM texts WHERE id = ?", text_id)
            except DatabaseDamaged as error:
                lost = Damage(position, f"its text {text_id} cannot be read: {error}")
                self.unread[stream] = min(lost, self.unread.get(stream, lost))
            else:
                yield from ((at, Text(*text)) for at, *text in rows)
