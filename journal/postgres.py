import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import Any, TypeVar, cast
from uuid import UUID

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg import Connection, Cursor, OperationalError, ProgrammingError, errors
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg_pool import PoolTimeout

from journal.database import TIMEOUT_SECONDS, Batch, Database, Receipt, Select
from journal.errors import DatabaseUnavailable, DatabaseUnwritable, JournalError, WriteConflict

T = TypeVar("T")

MAX_CONNECTIONS = 16
_ROWS_IN_ONE_WAIT = 2000
_EVENTS_IN_ONE_STATEMENT = 4

_UNWRITABLE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)
_TOO_SLOW = (PoolTimeout, errors.QueryCanceled)


class _ConnectionLost(DatabaseUnavailable):
    pass


class _TimedConnection(Connection[Any]):
    """A server that is frozen keeps its connections open, and cannot enforce its own timeouts."""

    patience: float | None = TIMEOUT_SECONDS + 1

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except errors._WaitTimeout:
            self.pgconn.finish()
            raise OperationalError("the server gave no answer in time") from None


def connection_settings(url: str, patience: float) -> dict[str, Any]:
    """Everything the URL says, such as sslmode, on top of limits that keep a caller from hanging."""
    try:
        given = conninfo_to_dict(url)
    except ProgrammingError:
        # libpq's own message quotes the URL, password and all.
        raise JournalError(
            "the database URL cannot be read: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with special characters percent-encoded"
        ) from None
    patience_ms = int(patience * 1000)
    options = (
        f"-c search_path=public -c statement_timeout={patience_ms} "
        # A node that freezes halfway through a write must not hold up the others for good.
        f"-c idle_in_transaction_session_timeout={4 * patience_ms} {given.get('options', '')}"
    )
    return {
        "connect_timeout": int(TIMEOUT_SECONDS),
        "tcp_user_timeout": patience_ms,
        "application_name": "boompje",
        **given,
        "client_encoding": "UTF8",
        "options": options,
    }


def _one_statement(batch: Batch) -> tuple[str, list[object]]:
    """A deal with its receipt. The season's other writers would wait out each round trip of a transaction."""
    rows = [(one.originator_id, one.originator_version, one.topic, one.state) for one in batch.events]
    sql = "INSERT INTO stored_events (originator_id, originator_version, topic, state) VALUES "
    sql += ", ".join(["(%s, %s, %s, %s)"] * len(rows))
    if batch.receipts:
        sql = (
            f"WITH events AS ({sql} RETURNING 1) "
            f"INSERT INTO receipts ({', '.join(Receipt._fields)}) SELECT %s, %s, %s, %s, %s FROM events LIMIT 1"
        )
    return sql, list(chain(*rows, *batch.receipts))


class PostgresDatabase(Database):
    def __init__(self, url: str) -> None:
        self._away = False
        self._lookout = threading.Lock()
        # The datastore takes no URL, so it gets a pool that does.
        self._datastore = PostgresDatastore("", "", "", "", "")
        self._datastore.pool = ConnectionPool(
            kwargs=connection_settings(url, TIMEOUT_SECONDS) | {"row_factory": dict_row, "autocommit": True},
            connection_class=_TimedConnection,
            min_size=2,
            max_size=MAX_CONNECTIONS,
            open=False,
            timeout=TIMEOUT_SECONDS / 2,
            # Try each second and then start afresh, where the pool would back off for minutes.
            reconnect_timeout=1,
            reconnect_failed=lambda pool: pool.check(),
        )
        with self._journal_errors():
            # Unlike the application recorder, this one does not lock the table for every save.
            self._recorder = PostgresAggregateRecorder(self._datastore)

    def events(self, stream: UUID, after: int) -> Sequence[StoredEvent]:
        # The recorder's own method would try ten times, far past the request's deadline.
        select_once = PostgresAggregateRecorder.select_events.__wrapped__
        return self._read(lambda: list(select_once(self._recorder, stream, gt=after)))

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        def fetch() -> list[tuple[Any, ...]]:
            with self._datastore.get_connection() as connection:
                return connection.cursor(row_factory=tuple_row).execute(sql.replace("?", "%s"), values).fetchall()

        return self._read(fetch)

    @contextmanager
    def frozen(self) -> Iterator[Select]:
        with self.transaction() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL statement_timeout = 0")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection = cast(_TimedConnection, cursor.connection)
            rows = connection.cursor(row_factory=tuple_row)
            connection.patience = None
            try:
                yield lambda sql, *values: rows.execute(sql.replace("?", "%s"), values).fetchall()
            finally:
                del connection.patience

    def write(self, batch: Batch) -> None:
        if 0 < len(batch.events) <= _EVENTS_IN_ONE_STATEMENT and not (batch.texts or batch.erase or batch.receipts[1:]):
            with self._journal_errors(), self._datastore.get_connection() as connection:
                connection.execute(*_one_statement(batch))
        else:
            super().write(batch)

    @contextmanager
    def transaction(self) -> Iterator[Cursor[DictRow]]:
        with self._journal_errors(), self._datastore.transaction(commit=True) as cursor:
            yield cursor

    def insert_events(self, cursor: Cursor[DictRow], events: Sequence[StoredEvent]) -> None:
        self._recorder._insert_stored_events(cursor, events)

    def execute(self, cursor: Cursor[DictRow], sql: str, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _ROWS_IN_ONE_WAIT):
            cursor.executemany(sql.replace("?", "%s"), rows[start : start + _ROWS_IN_ONE_WAIT])

    def close(self) -> None:
        self._datastore.close()

    def _read(self, fetch: Callable[[], T]) -> T:
        """A read is safe to repeat, so a restart of the server between two requests fails neither."""
        with self._one_waits_while_away():
            with suppress(_ConnectionLost), self._journal_errors():
                return fetch()
            with self._journal_errors():
                return fetch()

    @contextmanager
    def _one_waits_while_away(self) -> Iterator[None]:
        """If every request waited out its patience, a full hall would queue for the threads for minutes."""
        with ExitStack() as stack:
            if self._away and not self._datastore.pool.get_stats()["pool_available"]:
                if not self._lookout.acquire(blocking=False):
                    raise DatabaseUnavailable("the database does not answer")
                stack.callback(self._lookout.release)
            yield
            self._away = False

    @contextmanager
    def _journal_errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError as error:
            raise WriteConflict(str(error)) from error
        except PersistenceError as error:
            cause = error.__cause__
            self._away = isinstance(cause, PoolTimeout)
            if isinstance(cause, _UNWRITABLE):
                self._datastore.pool.drain()  # after a failover, new connections reach the server that writes
                raise DatabaseUnwritable(f"the database cannot be written: {error}") from error
            if isinstance(cause, OperationalError) and not isinstance(cause, _TOO_SLOW):
                self._datastore.pool.drain()  # what ended this connection has ended the idle ones too
                raise _ConnectionLost(f"the connection to the database was lost: {error}") from error
            raise DatabaseUnavailable(f"the database does not answer: {error}") from error
