import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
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

from journal.database import NO_SIDE_WRITES, TIMEOUT_SECONDS, Database, Receipt, Select, SideWrites
from journal.errors import DatabaseUnavailable, DatabaseUnwritable, JournalError, WriteConflict

T = TypeVar("T")

MAX_CONNECTIONS = 16
_ROWS_IN_ONE_WAIT = 2000
_EVENTS_IN_ONE_STATEMENT = 4
_INSERT = "INSERT INTO stored_events (originator_id, originator_version, topic, state) VALUES "

_UNWRITABLE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)
_TOO_SLOW = (PoolTimeout, errors.QueryCanceled)


class _ConnectionLost(DatabaseUnavailable):
    pass


class _TimedConnection(Connection[Any]):
    """Times out on our side: a frozen server keeps its connections open, and cannot enforce its own timeouts."""

    answer_timeout: float | None = TIMEOUT_SECONDS + 1

    def wait(self, gen: PQGen[T], interval: float = 0.1, timeout: float | None = None) -> T:
        try:
            return super().wait(gen, interval, timeout or self.answer_timeout)
        except errors._WaitTimeout:
            self.pgconn.finish()
            raise OperationalError("the server gave no answer in time") from None


def connection_settings(url: str, timeout: float) -> dict[str, Any]:
    """Everything the URL says, such as sslmode, on top of limits that keep a caller from hanging."""
    try:
        given = conninfo_to_dict(url)
    except ProgrammingError:
        # libpq's own message quotes the URL, password and all.
        raise JournalError(
            "the database URL cannot be read: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
            "with special characters percent-encoded"
        ) from None
    timeout_ms = int(timeout * 1000)
    options = (
        f"-c search_path=public -c statement_timeout={timeout_ms} "
        # A node that freezes halfway through a write must not hold up the others for good.
        f"-c idle_in_transaction_session_timeout={4 * timeout_ms} {given.get('options', '')}"
    )
    return {
        "connect_timeout": int(TIMEOUT_SECONDS),
        "tcp_user_timeout": timeout_ms,
        "application_name": "boompje",
        **given,
        "client_encoding": "UTF8",
        "options": options,
    }


def _row(event: StoredEvent) -> tuple[object, ...]:
    return event.originator_id, event.originator_version, event.topic, event.state


def _one_statement(events: Sequence[StoredEvent], receipts: Sequence[Receipt]) -> tuple[str, list[object]]:
    """A deal and its receipt in one round trip. A transaction takes four, while the season's other writers wait."""
    sql = _INSERT + ", ".join(["(%s, %s, %s, %s)"] * len(events))
    if receipts:
        sql = (
            f"WITH events AS ({sql} RETURNING 1) "
            f"INSERT INTO receipts ({', '.join(Receipt._fields)}) SELECT %s, %s, %s, %s, %s FROM events LIMIT 1"
        )
    return sql, list(chain(*map(_row, events), *receipts))


class _Datastore(PostgresDatastore):
    """Raises the journal's errors. The recorder would retry its own ten times, far past a request's deadline."""

    def __init__(self, url: str) -> None:
        super().__init__("", "", "", "", "")
        self.unreachable = False
        # The datastore takes no URL, so it gets a pool that does.
        self.pool = ConnectionPool(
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

    def register_type_adapters(self) -> None:
        """Our inserts use no composite type, whose cached id would be wrong after a dump and restore."""

    @contextmanager
    def get_connection(self) -> Iterator[Connection[DictRow]]:
        try:
            with super().get_connection() as connection:
                yield connection
        except IntegrityError as error:
            raise WriteConflict(str(error)) from error
        except PersistenceError as error:
            cause = error.__cause__
            self.unreachable = isinstance(cause, PoolTimeout)
            if isinstance(cause, _UNWRITABLE):
                self.pool.drain()  # after a failover, new connections reach the server that writes
                raise DatabaseUnwritable(f"the database cannot be written: {error}") from error
            if isinstance(cause, OperationalError) and not isinstance(cause, _TOO_SLOW):
                self.pool.drain()  # whatever ended this connection has ended the idle ones too
                raise _ConnectionLost(f"the connection to the database was lost: {error}") from error
            raise DatabaseUnavailable(f"the database does not answer: {error}") from error


class PostgresDatabase(Database, PostgresAggregateRecorder):
    """Not the application recorder, which locks the table for every save."""

    datastore: _Datastore

    def __init__(self, url: str) -> None:
        super().__init__(_Datastore(url))
        self._probing = threading.Lock()

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> Sequence[StoredEvent]:
        select = super().select_events
        return self._read(lambda: list(select(originator_id, **bounds)))

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        def fetch() -> list[tuple[Any, ...]]:
            with self.datastore.get_connection() as connection:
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
            connection.answer_timeout = None
            try:
                yield lambda sql, *values: rows.execute(sql.replace("?", "%s"), values).fetchall()
            finally:
                del connection.answer_timeout

    def insert_events(
        self, stored_events: Sequence[StoredEvent], beside: SideWrites = NO_SIDE_WRITES, **_: Any
    ) -> None:
        small = 0 < len(stored_events) <= _EVENTS_IN_ONE_STATEMENT and len(beside.receipts) <= 1
        if small and not (beside.texts or beside.erase):
            with self.datastore.get_connection() as connection:
                connection.execute(*_one_statement(stored_events, beside.receipts))
        else:
            super().insert_events(stored_events, beside)

    def transaction(self) -> AbstractContextManager[Cursor[DictRow]]:
        return self.datastore.transaction(commit=True)

    def insert_rows(self, cursor: Cursor[DictRow], events: Sequence[StoredEvent]) -> None:
        self.execute(cursor, f"{_INSERT} (?, ?, ?, ?)", list(map(_row, events)))

    def execute(self, cursor: Cursor[DictRow], sql: str, rows: Sequence[Sequence[object]]) -> None:
        for start in range(0, len(rows), _ROWS_IN_ONE_WAIT):
            cursor.executemany(sql.replace("?", "%s"), rows[start : start + _ROWS_IN_ONE_WAIT])

    def close(self) -> None:
        self.datastore.close()

    def _read(self, fetch: Callable[[], T]) -> T:
        """A read is safe to repeat, so it is tried once more if the server restarted since the last request."""
        with self._one_probe_while_unreachable():
            with suppress(_ConnectionLost):
                return fetch()
            return fetch()

    @contextmanager
    def _one_probe_while_unreachable(self) -> Iterator[None]:
        """The others fail at once. If each waited for its timeout, a full hall would occupy every thread."""
        with ExitStack() as stack:
            if self.datastore.unreachable and not self.datastore.pool.get_stats()["pool_available"]:
                if not self._probing.acquire(blocking=False):
                    raise DatabaseUnavailable("the database does not answer")
                stack.callback(self._probing.release)
            yield
            self.datastore.unreachable = False
