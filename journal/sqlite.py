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

from journal.database import NO_SIDE_WRITES, TIMEOUT_SECONDS, Database, Select, SideWrites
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


class _Datastore(SQLiteDatastore):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.pool = _DurablePool(db_name=name, pool_size=16, max_overflow=48)

    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with _journal_errors(), super().get_connection(commit=commit) as connection:
            yield connection


class SQLiteDatabase(Database, SQLiteAggregateRecorder):
    def __init__(self, path: Path) -> None:
        super().__init__(_Datastore(path.absolute().as_uri()))
        # Writers wait here and not in the pool, where they would also hold up this process's readers.
        self._writer = threading.Lock()

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with self.datastore.get_connection(commit=False) as connection:
            return _select(connection.cursor(), sql, *values)

    @contextmanager
    def frozen(self) -> Iterator[Select]:
        with self.datastore.transaction(commit=False) as cursor:
            yield partial(_select, cursor)

    def insert_events(
        self, stored_events: Sequence[StoredEvent], beside: SideWrites = NO_SIDE_WRITES, **_: Any
    ) -> None:
        super().insert_events(stored_events, beside)
        if beside.erase:
            # The write-ahead log still holds the erased text. If it is busy, a later checkpoint clears it.
            with suppress(DatabaseUnavailable):
                self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def transaction(self) -> Iterator[SQLiteCursor]:
        if not self._writer.acquire(timeout=TIMEOUT_SECONDS):
            raise DatabaseUnavailable("the database is busy with other writes")
        try:
            with self.datastore.transaction(commit=True) as cursor:
                yield cursor
        finally:
            self._writer.release()

    def insert_rows(self, cursor: SQLiteCursor, events: Sequence[StoredEvent]) -> None:
        self._insert_events(cursor, events)

    def execute(self, cursor: SQLiteCursor, sql: str, rows: Sequence[Sequence[object]]) -> None:
        cursor.executemany(sql, map(_bound, rows))

    def close(self) -> None:
        self.datastore.close()
