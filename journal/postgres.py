from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore
from psycopg import Cursor, errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from journal.database import PATIENCE_SECONDS, Database
from journal.errors import DatabaseAway, DatabaseUnwritable, WriteConflict

_UNWRITABLE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)


@contextmanager
def _journal_errors() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise WriteConflict(str(error)) from error
    except PersistenceError as error:
        if isinstance(error.__cause__, _UNWRITABLE):
            raise DatabaseUnwritable(str(error)) from error
        raise DatabaseAway(str(error)) from error


def _connection_settings(url: str) -> dict[str, Any]:
    """Everything the URL says, such as sslmode, on top of limits that keep a request from hanging."""
    given = conninfo_to_dict(url)
    patience_ms = int(PATIENCE_SECONDS * 1000)
    return {
        "connect_timeout": int(PATIENCE_SECONDS),
        "tcp_user_timeout": patience_ms,
        "application_name": "boompje",
        **given,
        "options": f"-c statement_timeout={patience_ms} {given.get('options', '')}",
        "row_factory": dict_row,
    }


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        # The datastore takes no URL, so its pool gets the real settings before it opens.
        self._datastore = PostgresDatastore(
            "", "", "", "", "", connect_timeout=PATIENCE_SECONDS / 2, pool_size=2, max_overflow=14
        )
        self._datastore.pool.kwargs = _connection_settings(url)
        with _journal_errors():
            # Unlike the application recorder, this one does not lock the table for every save.
            self._recorder = PostgresAggregateRecorder(self._datastore)

    def events(self, stream: UUID, after: int) -> Sequence[StoredEvent]:
        # The recorder's own method would try ten times, far past the request's deadline.
        select_once = PostgresAggregateRecorder.select_events.__wrapped__
        with _journal_errors():
            rows: Sequence[StoredEvent] = select_once(self._recorder, stream, gt=after)
        return rows

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        with _journal_errors(), self._datastore.get_connection() as connection:
            return connection.cursor(row_factory=tuple_row).execute(sql.replace("?", "%s"), values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[Cursor[DictRow]]:
        with _journal_errors(), self._datastore.transaction(commit=True) as cursor:
            yield cursor

    def insert_events(self, cursor: Cursor[DictRow], events: Sequence[StoredEvent]) -> None:
        self._recorder._insert_stored_events(cursor, events)

    def execute(self, cursor: Cursor[DictRow], sql: str, rows: Sequence[Sequence[object]]) -> None:
        cursor.executemany(sql.replace("?", "%s"), rows)

    def close(self) -> None:
        self._datastore.close()
