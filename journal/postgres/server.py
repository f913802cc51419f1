"""From a URL to a connection that is set up for the journal."""

from functools import cache
from typing import Any

from psycopg import Connection, ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from journal.database import TIMEOUT_SECONDS
from journal.errors import JournalError

# Set once connected, since PgBouncer refuses them at the start. What the URL's own `options` set is left alone.
_SET_UP = (
    "SELECT set_config(name, wanted, false) FROM unnest(%s::text[], %s::text[]) AS ours (name, wanted) "
    "JOIN pg_settings USING (name) WHERE source <> 'client' OR name = 'default_transaction_isolation'"
)


class PostgresServer:
    """One host, or several. The one that answered last is tried first, so a silent one is waited for only once."""

    def __init__(self, url: str) -> None:
        try:
            self._given = conninfo_to_dict(url)
        except ProgrammingError:
            # libpq's own message quotes the URL, password and all.
            raise JournalError(
                "the database URL cannot be read: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
                "with special characters percent-encoded"
            ) from None
        self._lists = {
            name: str(self._given[name]).split(",") for name in ("host", "hostaddr", "port") if name in self._given
        }
        self._first = 0

    def settings(self, timeout: float = TIMEOUT_SECONDS) -> dict[str, Any]:
        """Everything the URL says, such as sslmode, on top of limits that keep a caller from hanging."""
        first = self._first
        return {
            "connect_timeout": int(TIMEOUT_SECONDS),
            "tcp_user_timeout": int(timeout * 1000),
            "application_name": "boompje",
            **self._given,
            **{name: ",".join(values[first:] + values[:first]) for name, values in self._lists.items()},
            "client_encoding": "UTF8",
            "autocommit": True,
        }

    def set_up(self, connection: Connection[Any], timeout: float = TIMEOUT_SECONDS) -> None:
        wanted = {
            "search_path": "public",
            "statement_timeout": f"{timeout:.0f}s",
            # A node that freezes halfway through a write must not hold up the others for good.
            "idle_in_transaction_session_timeout": f"{4 * timeout:.0f}s",
            # A write looks at the heads after it has waited for its locks.
            "default_transaction_isolation": "read committed",
        }
        connection.execute(_SET_UP, [list(wanted), list(wanted.values())])
        self._first = self._index_of(connection)

    def start_over(self) -> None:
        """Go by the URL's own order again."""
        self._first = 0

    def _index_of(self, connection: Connection[Any]) -> int:
        info = connection.info
        reached = {"host": info.host, "hostaddr": info.hostaddr, "port": str(info.port)}
        several = {name: values for name, values in self._lists.items() if len(values) > 1}
        for index, values in enumerate(zip(*several.values(), strict=False)):
            if all(value in ("", reached[name]) for name, value in zip(several, values, strict=True)):
                return index
        return 0


@cache
def server_at(url: str) -> PostgresServer:
    """Shared within a process, so that the pool starts with the host that the check of the schema reached."""
    return PostgresServer(url)
