"""Copies the stored rows to a file and back, byte for byte."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from msgspec.structs import astuple

from journal.backup_file import EventLine, Line, ReceiptLine, TextLine, read_lines, write_lines
from journal.consistent_read import ConsistentRead
from journal.database import Database, Receipt, SideWrites
from journal.errors import JournalError, WriteConflict
from journal.integrity import Damage, check_chain, check_texts
from journal.texts import Text

_ROWS_AT_ONCE = 2000


@dataclass
class Contents:
    streams: int = 0
    events: int = 0

    def counting(self, lines: Iterable[Line]) -> Iterator[Line]:
        stream = None
        for line in lines:
            if isinstance(line, EventLine):
                self.events += 1
                self.streams += line.stream != stream
                stream = line.stream
            yield line


def back_up(database: Database, path: Path, now: datetime) -> Contents:
    contents = Contents()
    with ConsistentRead.of(database) as read:
        write_lines(path, contents.counting(_lines(read)), now)
    return contents


def damage_in(path: Path) -> dict[UUID, Damage]:
    """Reads the whole file, and refuses a broken one. Returns the damage that its database already had."""
    found = {}
    for stream, lines in groupby(read_lines(path), lambda line: None if isinstance(line, ReceiptLine) else line.stream):
        if stream is not None:
            events, beside = _rows(lines)
            texts = [(position, text) for _, position, text in beside.texts]
            if damage := [*check_chain(events), *check_texts(events, texts, erased=None)]:
                found[stream] = min(damage, key=lambda one: one.position)
    return found


def restore(database: Database, path: Path) -> Contents:
    """One transaction, which is committed only once the checksum has been read."""
    not_empty = JournalError("the database is not empty: restore into a new one")
    if database.query("SELECT 1 FROM stored_events LIMIT 1"):
        raise not_empty
    contents = Contents()
    lines = contents.counting(read_lines(path))
    try:
        with database.transaction() as cursor:
            while some := list(islice(lines, _ROWS_AT_ONCE)):
                database.insert(cursor, *_rows(some))
    except WriteConflict as conflict:
        raise not_empty from conflict  # a server began on it meanwhile
    return contents


def _lines(read: ConsistentRead) -> Iterator[Line]:
    for stream in read.streams():
        yield from (EventLine(stream, row.originator_version, row.topic, row.state) for row in read.events(stream))
        yield from (TextLine(stream, position, *text) for position, text in read.texts(stream))
    yield from (ReceiptLine(*receipt) for receipt in read.receipts())


def _rows(lines: Iterable[Line]) -> tuple[list[StoredEvent], SideWrites]:
    events, beside = [], SideWrites()
    for line in lines:
        match line:
            case EventLine():
                events.append(StoredEvent(line.stream, line.position, line.topic, line.state))
            case TextLine():
                beside.texts.append((line.stream, line.position, Text(line.id, line.salt, line.body)))
            case ReceiptLine():
                beside.receipts.append(Receipt(*astuple(line)))
    return events, beside
