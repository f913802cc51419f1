"""One stream's events as a file, for someone who checks them without a database: the event lines of a backup."""

import codecs
from collections.abc import Iterable
from pathlib import Path
from typing import cast
from uuid import UUID

import msgspec
from eventsourcing.persistence import StoredEvent

from journal.backups.file import EventLine
from journal.errors import JournalError

_LINE = msgspec.json.Decoder(EventLine)


def encode_log(rows: Iterable[StoredEvent]) -> bytes:
    lines = (EventLine(cast(UUID, row.originator_id), row.originator_version, row.topic, row.state) for row in rows)
    return msgspec.json.Encoder().encode_lines(lines)


def read_log(path: Path) -> list[StoredEvent]:
    try:
        content = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    except OSError as error:
        raise JournalError(f"{path} cannot be read: {error.strerror}") from error
    rows = [_row(line, f"line {number} of {path}") for number, line in enumerate(content.splitlines(), 1) if line]
    if not rows:
        raise JournalError(f"{path} holds no events")
    if len({row.originator_id for row in rows}) > 1:
        raise JournalError(f"{path} holds the events of more than one stream")
    return rows


def _row(raw: bytes, where: str) -> StoredEvent:
    try:
        line = _LINE.decode(raw)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise JournalError(f"{where} is not an event of a season's log: {error}") from error
    return StoredEvent(line.stream, line.position, line.topic, line.state)
