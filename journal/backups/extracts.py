"""Some streams on their way from one database to another, byte for byte."""

import sqlite3
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any, TypeVar
from uuid import UUID

from journal.backups.copying import first_damage, lines_of, rows_of
from journal.backups.file import EventLine, Line, LossLine, ReceiptLine, TextLine
from journal.backups.salvage import Salvage
from journal.database import Rows
from journal.errors import BrokenBackup, DamagedStream, HugeBackup, NewerBackup
from journal.integrity import Damage, check_texts
from journal.streams import Stream, StreamAddress

S = TypeVar("S")

MOST_STREAM_BYTES = 1024**3  # a stream is replayed in memory. One with all the events that it may hold takes less

_ROWS_AT_ONCE = 2000
_ROW_BYTES = 400  # what a row costs beside its content, so that a flood of empty ones counts too
_TABLES = """
    PRAGMA journal_mode = OFF;
    CREATE TABLE stored_events (
        originator_id, originator_version, topic, state, PRIMARY KEY (originator_id, originator_version)
    );
    CREATE TABLE texts (stream, position, id PRIMARY KEY, salt, body);
    CREATE INDEX texts_of_stream ON texts (stream);
    CREATE TABLE receipts (actor, key, digest, first_position, last_position, PRIMARY KEY (actor, key)) WITHOUT ROWID;
"""
_LARGEST_STREAM = f"""
    SELECT sum(size + {_ROW_BYTES}) FROM (
        SELECT originator_id AS stream, length(topic) + length(state) AS size FROM stored_events
        UNION ALL SELECT stream, length(id) + length(salt) + length(body) FROM texts
    ) GROUP BY stream ORDER BY 1 DESC LIMIT 1
"""


@contextmanager
def staged(lines: Iterable[Line]) -> Iterator[Salvage]:
    """A file's lines in a temporary database on disk, to be read like the one they came from.

    Raises OSError if the disk cannot hold them.
    """
    with closing(sqlite3.connect("")) as scratch:

        def select(sql: str, /, *values: object) -> list[tuple[Any, ...]]:
            with _on_disk():
                return scratch.execute(sql, [one.hex if isinstance(one, UUID) else one for one in values]).fetchall()

        read = Salvage(select)
        with _on_disk():
            scratch.executescript(_TABLES)
            for line in lines:
                if isinstance(line, LossLine):
                    read.unread[line.stream] = Damage(line.position, line.cause)
                else:
                    _stage(scratch, line)
        if any(size > MOST_STREAM_BYTES for (size,) in select(_LARGEST_STREAM)):
            raise HugeBackup(f"a stream takes more than {MOST_STREAM_BYTES} bytes")
        yield read


def _stage(scratch: sqlite3.Connection, line: EventLine | TextLine | ReceiptLine) -> None:
    row: Sequence[object]
    match line:
        case EventLine():
            table, row = "stored_events", (line.stream.hex, line.position, line.topic, line.state)
        case TextLine():
            table, row = "texts", (line.stream.hex, line.position, line.id, line.salt, line.body)
        case ReceiptLine():
            table, row = "receipts", (line.actor, line.key, line.digest, line.first_position, line.last_position)
    try:
        scratch.execute(f"INSERT INTO {table} VALUES (?{', ?' * (len(row) - 1)})", row)
    except (sqlite3.IntegrityError, OverflowError) as error:
        raise BrokenBackup(f"the file is damaged: no database can hold its {table}: {error}") from error


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error


def replay(address: StreamAddress[S], read: Salvage, erased: Callable[[S], Container[str]]) -> Stream[S]:
    """The stream at this address, if it is whole and this version can load it."""
    lines = list(lines_of(read, address.id))
    if damage := first_damage(lines):
        raise DamagedStream(*damage)
    rows, beside = rows_of(lines)
    if not rows:
        raise DamagedStream(1, "it is missing")
    try:
        records = list(map(address.kind.mapper.to_domain_event, rows))
    except DamagedStream as error:  # its hashes hold, so another version wrote it so
        raise NewerBackup(f"{address.name}, {error}") from error
    try:
        state = address.kind.evolve(None, records)
    except Exception as error:  # an event that no command would write can break a fold in any way
        raise DamagedStream(len(records), f"it cannot be replayed: {error!r}") from error
    for damage in check_texts(rows, [(position, text) for _, position, text in beside.texts], erased(state)):
        raise DamagedStream(*damage)
    return Stream(address, state, len(records), records, {text.id: text.body for _, _, text in beside.texts})


def in_batches(lines: Iterator[Line]) -> Iterator[Rows]:
    while some := list(islice(lines, _ROWS_AT_ONCE)):
        yield rows_of(some)
