import secrets
import threading
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast
from uuid import UUID, uuid4

from eventsourcing.persistence import IntegrityError, PersistenceError, StoredEvent
from eventsourcing.postgres import ConnectionPool, PostgresAggregateRecorder, PostgresDatastore
from psycopg import Connection, Cursor, Error, OperationalError, errors
from psycopg.abc import PQGen
from psycopg.rows import DictRow, dict_row, tuple_row
from psycopg.sql import SQL, Composed
from psycopg_pool import PoolTimeout

from journal.database import TIMEOUT_SECONDS, Database, Receipt, Select, SideWrites
from journal.errors import (
    DatabaseDamaged,
    DatabaseUnavailable,
    DatabaseUnwritable,
    JournalError,
    QueryRefused,
    WriteConflict,
)
from journal.postgres.server import server_at
from journal.records import Text

T = TypeVar("T")

MAX_CONNECTIONS = 16
_ROWS_IN_ONE_WAIT = 2000

_UNWRITABLE = (errors.ReadOnlySqlTransaction, errors.DiskFull, errors.InsufficientPrivilege)
_DAMAGED = ("3F", "42P01", "42703", "58", "XX")  # SQLSTATEs: a missing schema, table or column, bad files and pages
_REFUSED = ("0A", "22", "42", "54", "P0")  # a wrong statement or value, a limit, a trigger
_PROBE_BYTES = 1500
_TOO_SLOW = (PoolTimeout, errors.QueryCanceled, errors.LockNotAvailable)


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


def _select(connection: Connection[Any], sql: str, /, *values: object) -> list[tuple[Any, ...]]:
    return connection.cursor(row_factory=tuple_row).execute(sql.replace("?", "%s"), values).fetchall()


def _lasting(error: BaseException | None) -> JournalError | None:
    """An error that waiting will not mend."""
    if isinstance(error, Error) and error.sqlstate and not isinstance(error, _UNWRITABLE):
        if error.sqlstate.startswith(_DAMAGED):
            return DatabaseDamaged(f"the database is damaged: {error.diag.message_primary}")
        if error.sqlstate.startswith(_REFUSED):
            return QueryRefused(f"the database refused a statement: {error.diag.message_primary}")
    return None


class _Datastore(PostgresDatastore):
    """Raises the journal's errors. The recorder would retry its own ten times, far past a request's deadline."""

    def __init__(self, url: str) -> None:
        super().__init__("", "", "", "", "")
        self.unreachable = False
        self._server = server = server_at(url)
        # The datastore takes no URL, so it gets a pool that does.
        self.pool = ConnectionPool(
            kwargs=lambda: server.settings() | {"row_factory": dict_row},
            configure=server.set_up,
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
                self._server.start_over()
                self.pool.drain()  # after a failover, new connections reach the server that writes
                raise DatabaseUnwritable(f"the database cannot be written: {error}") from error
            if lasting := _lasting(cause):
                raise lasting from error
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
        # The recorder's own statement names the schema, which is for the search path to choose.
        self.select_events_statement = Composed([SQL("SELECT * FROM stored_events WHERE originator_id = %s")])

    def select_events(self, originator_id: UUID | str, **bounds: Any) -> Sequence[StoredEvent]:
        select = super().select_events
        return self._read(lambda: list(select(originator_id, **bounds)))

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        def fetch() -> list[tuple[Any, ...]]:
            with self.datastore.get_connection() as connection:
                return _select(connection, sql, *values)

        return self._read(fetch)

    @contextmanager
    def frozen(self) -> Iterator[Select]:
        with self.transaction() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            cursor.execute("SET LOCAL statement_timeout = 0")
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection = cast(_TimedConnection, cursor.connection)
            cursor.execute("SAVEPOINT reading")

            def select(sql: str, /, *values: object) -> list[tuple[Any, ...]]:
                try:
                    return _select(connection, sql, *values)
                except Error as error:
                    if lasting := _lasting(error):
                        cursor.execute("ROLLBACK TO reading")  # so that the rest can still be read
                        raise lasting from error
                    raise

            connection.answer_timeout = None
            try:
                yield select
            finally:
                del connection.answer_timeout

    def transaction(self) -> AbstractContextManager[Cursor[DictRow]]:
        return self.datastore.transaction(commit=True)

    @contextmanager
    def expendable_transaction(self) -> Iterator[Cursor[DictRow]]:
        with self.transaction() as cursor:
            cursor.execute("SET LOCAL synchronous_commit = off")
            cursor.execute("SET LOCAL lock_timeout = '10ms'")
            yield cursor

    def hold(self, cursor: Cursor[DictRow], streams: Sequence[UUID], written: Container[object]) -> Select:
        """Always in one order, against deadlocks. Those who only read a stream, as deals do their club, share it."""
        locks = (
            f"pg_advisory_xact_lock{'' if stream in written else '_shared'}({stream.int >> 65})"
            for stream in sorted(streams)
        )
        cursor.execute(f"SELECT {', '.join(locks)}", prepare=False)
        return partial(_select, cursor.connection)

    def probe(self) -> None:
        """The rows are undone, but the commit is real: it waits for a synchronous replica too."""
        stream, text = uuid4(), Text.new("probe")
        event = StoredEvent(stream, 1, "probe", secrets.token_bytes(_PROBE_BYTES))
        beside = SideWrites([(stream, 1, text)], [Receipt("probe", text.id, text.digest, 1, 1)])

        def write() -> None:
            with self.transaction() as cursor, cursor.connection.transaction(force_rollback=True):
                self.insert(cursor, [event], beside)

        self._read(write)

    def insert_rows(self, cursor: Cursor[DictRow], events: Sequence[StoredEvent]) -> None:
        sql = "INSERT INTO stored_events (originator_id, originator_version, topic, state) VALUES (?, ?, ?, ?)"
        self.execute(cursor, sql, [(one.originator_id, one.originator_version, one.topic, one.state) for one in events])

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
