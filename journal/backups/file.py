"""The backup file, of everything or of one club: gzipped lines of JSON, from a header to a checksum."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from datetime import datetime
from hashlib import sha256
from itertools import chain, count
from pathlib import Path
from typing import IO
from uuid import UUID

import msgspec
from msgspec import Struct

from journal.errors import BrokenBackup, HugeBackup, JournalError, NewerBackup, NotABackup

FORMAT = "boompje-backup"
CLUB_FORMAT = "boompje-club"  # it has no host, so it must not pass for a whole database
VERSION = 1

_LONGEST_LINE = 64 * 1024 * 1024
_GZIP_WBITS = 16 + zlib.MAX_WBITS
_BROKEN_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)
_BROKEN_JSON = (msgspec.DecodeError, UnicodeDecodeError)


class Header(Struct):
    format: str
    version: int
    created_at: datetime | None = None


class EventLine(Struct, tag="event"):
    stream: UUID
    position: int
    topic: str
    state: bytes  # the stored bytes in base64, since they are what the hash is of


class TextLine(Struct, tag="text"):
    stream: UUID
    position: int
    id: str
    salt: str
    body: str


class ReceiptLine(Struct, tag="receipt"):
    actor: str
    key: str
    digest: str
    first_position: int
    last_position: int


class LossLine(Struct, tag="loss"):
    """From this position on, the database could not give all of the stream."""

    stream: UUID
    position: int
    cause: str


class EndLine(Struct, tag="end"):
    sha256: str  # of every line before this one


Line = EventLine | TextLine | LossLine | ReceiptLine

_LINE: msgspec.json.Decoder[Line | EndLine] = msgspec.json.Decoder(Line | EndLine)


def write_lines(path: Path, lines: Iterable[Line], now: datetime, keep_old: Callable[[], bool]) -> Path | None:
    """The file appears whole or not at all, so a failure never costs the backup before it.

    Once the lines are written, `keep_old` says whether that backup must stay. Returns its new name if so.
    """
    try:
        if path.exists() and not _may_be_replaced(path):
            raise JournalError(f"{path} exists and is not a backup: choose another name")
        descriptor, partial = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".partial", dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
                    packed.writelines(_encoded(chain([Header(FORMAT, VERSION, now)], lines)))
                file.flush()
                os.fsync(descriptor)
            kept = (
                path.rename(_name_to_keep(path, now)) if path.exists() and path.stat().st_size and keep_old() else None
            )
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise JournalError(f"{path} cannot be written: {error.strerror}") from error
    return kept


def _name_to_keep(path: Path, now: datetime) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{now:%Y-%m-%d}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def pack_club(lines: Iterable[Line]) -> Iterator[bytes]:
    """The same lines give the same bytes."""
    packer = zlib.compressobj(6, wbits=_GZIP_WBITS)
    yield from filter(None, map(packer.compress, _encoded(chain([Header(CLUB_FORMAT, VERSION)], lines))))
    yield packer.flush()


def is_club_file(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return _version(_first_line(file), [CLUB_FORMAT]) is not None
    except (*_BROKEN_GZIP, OSError):
        return False


def read_lines(path: Path) -> Iterator[Line]:
    """The checksum comes last, so a caller must read to the end before it trusts any line."""
    return _read(path, str(path), [FORMAT], None)


def unpack(file: IO[bytes], most_bytes: int | None) -> Iterator[Line]:
    """The lines of a whole backup or of a club's file."""
    return _read(file, "the file", [FORMAT, CLUB_FORMAT], most_bytes)


def _read(source: Path | IO[bytes], name: str, formats: Container[str], most_bytes: int | None) -> Iterator[Line]:
    try:
        with gzip.open(source) as file:
            version, checksum = _version(first := _first_line(file), formats), sha256(first)
            if version is None:
                raise NotABackup(f"{name} is not a Boompje backup")
            if version != VERSION:
                raise NewerBackup(f"{name} has format {version}, from a newer version of Boompje: upgrade Boompje")
            size = 0
            while raw := file.readline(_LONGEST_LINE):
                size += len(raw)
                if most_bytes is not None and size > most_bytes:
                    raise HugeBackup(f"{name} unpacks to more than {most_bytes} bytes")
                line = _LINE.decode(raw)
                if isinstance(line, EndLine):
                    if line.sha256 != checksum.hexdigest() or file.read(1):
                        raise BrokenBackup(f"{name} is damaged: it does not match its checksum")
                    return
                checksum.update(raw)
                yield line
        raise BrokenBackup(f"{name} is damaged: its end is missing")
    except (*_BROKEN_GZIP, *_BROKEN_JSON) as error:
        raise BrokenBackup(f"{name} is damaged: {error}") from error
    except OSError as error:
        raise JournalError(f"{name} cannot be read: {error.strerror}") from error


def _encoded(lines: Iterable[Struct]) -> Iterator[bytes]:
    checksum = sha256()
    for line in lines:
        raw = msgspec.json.encode(line) + b"\n"
        checksum.update(raw)
        yield raw
    yield msgspec.json.encode(EndLine(checksum.hexdigest())) + b"\n"


def _first_line(file: gzip.GzipFile) -> bytes:
    try:
        return file.readline(1024)
    except gzip.BadGzipFile:
        return b""


def _version(first_line: bytes, formats: Container[str] = (FORMAT,)) -> int | None:
    try:
        header = msgspec.json.decode(first_line, type=Header)
    except _BROKEN_JSON:
        return None
    return header.version if header.format in formats else None


def _may_be_replaced(path: Path) -> bool:
    """Only a backup or an empty file: a mistyped name might be the database itself."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as file:
            return not path.stat().st_size or _version(_first_line(file)) is not None
    except _BROKEN_GZIP:
        return False
