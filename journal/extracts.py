"""Some streams on their way from one database to another, byte for byte."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Self, TypeVar
from uuid import UUID

from journal.backup_file import EventLine, Line, ReceiptLine, TextLine
from journal.backups import first_damage, rows_of
from journal.database import SideWrites
from journal.errors import DamagedStream, NewerBackup
from journal.streams import Stream, StreamAddress

S = TypeVar("S")


@dataclass
class Extract:
    streams: dict[UUID, list[Line]] = field(default_factory=lambda: defaultdict(list))
    receipts: list[ReceiptLine] = field(default_factory=list)

    @classmethod
    def of(cls, lines: Iterable[Line]) -> Self:
        extract = cls()
        for line in lines:
            if isinstance(line, ReceiptLine):
                extract.receipts.append(line)
            else:
                extract.streams[line.stream].append(line)
        return extract

    def first_events(self) -> list[EventLine]:
        return [lines[0] for lines in self.streams.values() if lines and isinstance(lines[0], EventLine)]


def replay(address: StreamAddress[S], lines: list[Line], erased: Callable[[S], Container[str]]) -> Stream[S]:
    """The stream that these lines hold, if it is whole and this version can load it."""
    if damage := first_damage(lines):
        raise DamagedStream(*damage)
    if not (rows := rows_of(lines)[0]):
        raise DamagedStream(1, "it is missing")
    try:
        records = list(map(address.kind.mapper.to_domain_event, rows))
    except DamagedStream as error:  # its hashes hold, so another version wrote it so
        raise NewerBackup(f"{address.name}, {error}") from error
    try:
        state = address.kind.evolve(None, records)
    except Exception as error:  # an event that no command would write can break a fold in any way
        raise DamagedStream(len(records), f"it cannot be replayed: {error!r}") from error
    if damage := first_damage(lines, erased(state)):
        raise DamagedStream(*damage)
    texts = {line.id: line.body for line in lines if isinstance(line, TextLine)}
    return Stream(address, state, len(records), records, texts)


def as_side_writes(lines: Iterable[Line]) -> SideWrites:
    events, beside = rows_of(lines)
    return SideWrites(list(dict.fromkeys(beside.texts)), list(dict.fromkeys(beside.receipts)), copied_events=events)
