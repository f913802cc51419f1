import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteAggregateRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from journal.database import TIMEOUT_SECONDS, Batch, Database, Select
from journal.errors import DatabaseUnavailable, DatabaseUnwritable, WriteConflict

_UNWRITABLE = ("SQLITE_READONLY", "SQLITE_FULL", "SQLITE_IOERR_WRITE")


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # eventsourcing's own connection would keep only one prepared statement.
        connection = sqlite3.connect(
            self.db_name, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA journal_mode = WAL")  # readers and the writer do not wait for each other
        connection.execute("PRAGMA synchronous = FULL")  # an acknowledged event survives a power cut
        connection.execute("PRAGMA secure_delete = ON")  # an erased name leaves the file too
        return SQLiteConnection(connection, max_age=None)


@contextmanager
def _journal_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise WriteConflict(str(error)) from error
    except (PersistenceError, sqlite3.Error) as error:
        if getattr(error.__cause__ or error, "sqlite_errorname", "").startswith(_UNWRITABLE):
            raise DatabaseUnwritable(f"the database cannot be written: {error}") from error
        raise DatabaseUnavailable(f"the database does not answer: {error}") from error


def _bound(values: Sequence[object]) -> list[object]:
    return [value.hex if isinstance(value, UUID) else value for value in values]


def _select(cursor: SQLiteCursor, sql: str, /, *values: object) -> list[tuple[Any, ...]]:
    cursor.execute(sql, _bound(values))
    return [tuple(row) for row in cursor.fetchall()]


class SQLiteDatabase(Database):
    def __init__(self, path: Path) -> None:
        name = path.absolute().as_uri()
        self._datastore = SQLiteDatastore(name)
        self._datastore.pool = _DurablePool(db_name=name, pool_size=16, max_overflow=48)
        self._recorder = SQLiteAggregateRecorder(self._datastore)
        # Writers that queue inside the pool would hold up this process's readers.
        self._writer = threading.Lock()

    def events(self, stream: UUID, after: int) -> Sequence[StoredEvent]:
        with _journal_errors():
            return self._recorder.select_events(stream, gt=after)

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with _journal_errors(), self._datastore.get_connection(commit=False) as connection:
            return _select(connection.cursor(), sql, *values)

    @contextmanager
    def frozen(self) -> Iterator[Select]:
        with _journal_errors(), self._datastore.transaction(commit=False) as cursor:
            yield partial(_select, cursor)

    def write(self, batch: Batch) -> None:
        super().write(batch)
        if batch.erase:
            # The write-ahead log still holds the erased text. If it is busy, a later checkpoint clears it.
            with suppress(DatabaseUnavailable):
                self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def transaction(self) -> Iterator[SQLiteCursor]:
        if not self._writer.acquire(timeout=TIMEOUT_SECONDS):
            raise DatabaseUnavailable("the database is busy with other writes")
        try:
            with _journal_errors(), self._datastore.transaction(commit=True) as cursor:
                yield cursor
        finally:
            self._writer.release()

    def insert_events(self, cursor: SQLiteCursor, events: Sequence[StoredEvent]) -> None:
        self._recorder._insert_events(cursor, events)

    def execute(self, cursor: SQLiteCursor, sql: str, rows: Sequence[Sequence[object]]) -> None:
        cursor.executemany(sql, map(_bound, rows))

    def close(self) -> None:
        self._datastore.close()
