import secrets
import sqlite3
from collections.abc import Container, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from journal.database import NO_SIDE_WRITES, TIMEOUT_SECONDS, Database, Select, SideWrites
from journal.errors import (
    DatabaseDamaged,
    DatabaseGone,
    DatabaseUnavailable,
    DatabaseUnwritable,
    JournalError,
    QueryRefused,
    WriteConflict,
)
from journal.records import Text
from journal.sqlite.files import OpenFiles, WriteLock, check_not_emptied, open_file

_UNWRITABLE = ("READONLY", "FULL", "IOERR_WRITE", "IOERR_FSYNC", "IOERR_SHMSIZE", "IOERR_TRUNCATE")
_DAMAGED = ("CORRUPT", "NOTADB", "IOERR_READ", "IOERR_SHORT_READ", "IOERR_CORRUPTFS")
_REFUSED = ("ERROR", "TOOBIG", "RANGE")
# SQLite has one code for these and for a wrong statement.
_DAMAGE_IN_WORDS = ("no such table", "no such column", "has no column named", "unsupported file format")
_PROBE_BYTES = 16_384
_MOST_TEXTS_REWRITTEN = 50_000  # more would keep the other writers waiting too long


class _DurablePool(SQLiteConnectionPool):
    def __init__(self, path: Path, files: OpenFiles) -> None:
        super().__init__(db_name=str(path), pool_size=16, max_overflow=48)
        self._path = path
        self._files = files

    def _create_connection(self) -> SQLiteConnection:
        self._files.check(writing=True)
        # eventsourcing's own connection would keep only one prepared statement.
        connection = open_file(self._path, TIMEOUT_SECONDS)
        try:
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA journal_mode = WAL")  # a copy made with other tools may have another mode
            connection.execute("PRAGMA synchronous = FULL")  # an acknowledged event survives a power cut
            connection.execute("PRAGMA secure_delete = ON")  # an erased name leaves the file too
            connection.execute("PRAGMA schema_version").fetchall()
        except sqlite3.Error:
            connection.close()
            raise
        self._files.note()
        return SQLiteConnection(connection, max_age=None)


@contextmanager
def _journal_errors() -> Iterator[None]:
    try:
        yield
    except (PersistenceError, sqlite3.Error) as error:
        cause = error.__cause__ or error
        name = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_")
        if isinstance(cause, sqlite3.IntegrityError):
            raise WriteConflict(str(error)) from error
        if name.startswith(_UNWRITABLE):
            raise DatabaseUnwritable(f"the database cannot be written: {error}") from error
        if name.startswith(_DAMAGED) or any(words in str(cause) for words in _DAMAGE_IN_WORDS):
            raise DatabaseDamaged(f"the database is damaged: {error}") from error
        if name.startswith(_REFUSED):
            raise QueryRefused(f"the database refused a statement: {error}") from error
        if not name and isinstance(cause, sqlite3.OperationalError):  # Python's message would quote the text
            raise DatabaseDamaged("the database is damaged: a text is not UTF-8") from None
        raise DatabaseUnavailable(f"the database does not answer: {error}") from error


def _bound(values: Sequence[object]) -> list[object]:
    return [value.hex if isinstance(value, UUID) else value for value in values]


def _select(cursor: SQLiteCursor, sql: str, /, *values: object) -> list[tuple[Any, ...]]:
    with _journal_errors():
        cursor.execute(sql, _bound(values))
        return [tuple(row) for row in cursor.fetchall()]


class _Datastore(SQLiteDatastore):
    def __init__(self, path: Path, files: OpenFiles) -> None:
        super().__init__(str(path))
        self.pool = _DurablePool(path, files)

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        """Without the pool's own lock for writers, which stays held if a connection cannot be made."""
        with _journal_errors():
            connection = self.pool.get_connection()
            try:
                yield connection
            finally:
                self.pool.put_connection(connection)


class SQLiteDatabase(Database, SQLiteAggregateRecorder):
    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._files = OpenFiles(self._path)
        self._lock = WriteLock(self._path, TIMEOUT_SECONDS)
        self._rescued = False
        self._wal_has_erased = False
        super().__init__(_Datastore(self._path, self._files))

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self._rescuing():
            self._files.check(writing=False)
            return self._run(sql, *values)

    @contextmanager
    def frozen(self) -> Iterator[Select]:
        with self.datastore.transaction(commit=False) as cursor:
            yield partial(_select, cursor)

    def insert_events(
        self, stored_events: Sequence[StoredEvent], beside: SideWrites = NO_SIDE_WRITES, **_: Any
    ) -> None:
        super().insert_events(stored_events, beside)
        if beside.erase or self._wal_has_erased:
            self._empty_wal(wait=bool(beside.erase))

    def insert(self, cursor: SQLiteCursor, events: Sequence[StoredEvent], beside: SideWrites) -> None:
        super().insert(cursor, events, beside)
        if beside.erase:
            self._rewrite_texts(cursor)

    @contextmanager
    def transaction(self) -> Iterator[SQLiteCursor]:
        with self._writing(), self.datastore.get_connection(commit=True) as connection:
            cursor = connection.cursor()
            cursor.execute("BEGIN IMMEDIATE")
            try:
                yield cursor
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def expendable_transaction(self) -> Iterator[sqlite3.Cursor]:
        with _journal_errors(), closing(WriteLock(self._path, 0)) as lock, lock.held():
            self._files.check(writing=True)
            with closing(open_file(self._path, 0)) as connection, connection:
                connection.execute("PRAGMA synchronous = NORMAL")  # a power cut may undo it, but damages nothing
                yield connection.execute("BEGIN IMMEDIATE")

    def hold(self, cursor: SQLiteCursor, streams: Sequence[UUID], written: Container[object]) -> Select:
        return partial(_select, cursor)  # a transaction has the whole database to itself

    def check_writable(self) -> None:
        with self._rescuing():
            self._files.check(writing=True)
        super().check_writable()

    def probe(self) -> None:
        text = Text.new(secrets.token_hex(_PROBE_BYTES // 2))
        with self.transaction() as cursor:
            super().insert(cursor, [], SideWrites(texts=[(UUID(int=0), 0, text)], erase=[text.id]))

    def insert_rows(self, cursor: SQLiteCursor, events: Sequence[StoredEvent]) -> None:
        self._insert_events(cursor, events)

    def execute(self, cursor: SQLiteCursor, sql: str, rows: Sequence[Sequence[object]]) -> None:
        cursor.executemany(sql, map(_bound, rows))

    def close(self) -> None:
        if self.datastore.pool.closed:
            return
        with suppress(DatabaseGone), self._rescuing():
            self._files.check(writing=True)
        self.datastore.close()
        self._lock.close()

    def _rewrite_texts(self, cursor: SQLiteCursor) -> None:
        """A row that SQLite once moved to another page may have left a copy, which secure_delete does not reach."""
        if _select(cursor, "SELECT count(*) FROM texts")[0][0] <= _MOST_TEXTS_REWRITTEN:
            rows = _select(cursor, "SELECT id, stream, position, salt, body FROM texts")
            cursor.execute("DELETE FROM texts")
            self.execute(cursor, "INSERT INTO texts (id, stream, position, salt, body) VALUES (?, ?, ?, ?, ?)", rows)

    def _empty_wal(self, wait: bool) -> None:
        """It still holds what was erased. If a long read is in the way, each later write tries again."""
        self._wal_has_erased = True
        with suppress(JournalError), self._writing():
            _, frames, copied = self._run("PRAGMA wal_checkpoint(PASSIVE)")[0]
            if wait or copied == frames:
                self._wal_has_erased = bool(self._run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0])

    def _run(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self.datastore.get_connection(commit=False) as connection:
            return _select(connection.cursor(), sql, *values)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._rescuing(), _journal_errors(), self._lock.held():
            self._files.check(writing=True)
            self._rescued = False
            yield

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        """The latest commits are only in the write-ahead log. Once the two files are parted, copy them over."""
        try:
            yield
        except DatabaseGone:
            if not self._rescued:
                with suppress(JournalError), _journal_errors(), self._lock.held():
                    with suppress(OSError):
                        check_not_emptied(self._path)
                    busy, _, _ = self._run("PRAGMA wal_checkpoint(FULL)")[0]
                    self._rescued = not busy
            raise
