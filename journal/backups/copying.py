"""Copies the stored rows to a file and back, byte for byte."""

import errno
import os
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, islice
from pathlib import Path
from uuid import UUID

from eventsourcing.persistence import StoredEvent
from msgspec.structs import astuple

from journal.backups.file import EventLine, Line, LossLine, ReceiptLine, TextLine, read_lines, write_lines
from journal.backups.salvage import Salvage
from journal.database import Database, Receipt, SideWrites
from journal.errors import JournalError, WriteConflict
from journal.integrity import Damage, check_chain, check_texts
from journal.records import Text

_ROWS_AT_ONCE = 2000


@dataclass
class Contents:
    positions: dict[UUID, int] = field(default_factory=dict)  # of each stream's last event
    events: int = 0

    @property
    def streams(self) -> int:
        return len(self.positions)

    def counting(self, lines: Iterable[Line]) -> Iterator[Line]:
        for line in lines:
            if isinstance(line, EventLine):
                self.events += 1
                self.positions[line.stream] = line.position
            yield line


@dataclass
class Backup:
    contents: Contents = field(default_factory=Contents)
    damaged: bool = False  # the database is, and so is its copy
    kept: Path | None = None  # where the backup that was there is now


def back_up(database: Database, path: Path, now: datetime) -> Backup:
    """An earlier backup is replaced only by a whole one that continues every stream in it."""
    backup = Backup()
    with Salvage.of(database) as read:

        def lines() -> Iterator[Line]:
            for stream in read.streams():
                of_stream = list(lines_of(read, stream))
                backup.damaged |= bool(first_damage(of_stream))
                yield from of_stream
            yield from (ReceiptLine(*receipt) for receipt in read.receipts())
            backup.damaged |= bool(read.unread_tables)

        backup.kept = write_lines(
            path, backup.contents.counting(lines()), now, lambda: backup.damaged or not continues(read, path)
        )
    sync_name(path)
    return backup


def sync_name(path: Path) -> None:
    """A file's new name is in its folder, and is lost with the power or a pulled stick until that is synced too."""
    try:
        # Windows opens no folder, and flushes the name with the file.
        descriptor = os.open(path.parent, os.O_RDONLY) if os.name == "posix" else os.open(path, os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.EACCES):  # a folder that cannot be synced, or not be listed
            raise JournalError(f"{path} cannot be written: {error.strerror}") from error


def damage_in(path: Path) -> dict[UUID, Damage]:
    """Reads the whole file, and refuses a broken one. Returns the damage that its database already had."""
    by_stream = groupby(read_lines(path), lambda line: None if isinstance(line, ReceiptLine) else line.stream)
    return {stream: damage for stream, lines in by_stream if stream and (damage := first_damage(list(lines)))}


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
                database.insert(cursor, *rows_of(some))
    except WriteConflict as conflict:
        raise not_empty from conflict  # a server began on it meanwhile
    return contents


def lines_of(read: Salvage, stream: UUID) -> Iterator[Line]:
    yield from (EventLine(stream, row.originator_version, row.topic, row.state) for row in read.events(stream))
    yield from (TextLine(stream, position, *text) for position, text in read.texts(stream))
    if stream in read.unread:
        yield LossLine(stream, *read.unread[stream])


def first_damage(of_stream: list[Line], erased: Container[str] | None = None) -> Damage | None:
    events, beside = rows_of(of_stream)
    texts = [(position, text) for _, position, text in beside.texts]
    lost = [Damage(line.position, line.cause) for line in of_stream if isinstance(line, LossLine)]
    found = [*lost, *check_chain(events), *check_texts(events, texts, erased)]
    return min(found, key=lambda one: one.position, default=None)


def continues(read: Salvage, earlier: Path) -> bool:
    """In a whole chain, the same last event means the same events before it."""
    try:
        heads = {line.stream: line for line in read_lines(earlier) if isinstance(line, EventLine)}
    except JournalError:
        return False  # nobody knows what it holds
    return all(read.events(stream, head.position) == rows_of([head])[0] for stream, head in heads.items())


def rows_of(lines: Iterable[Line]) -> tuple[list[StoredEvent], SideWrites]:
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
