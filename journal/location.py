"""From a database URL to the database."""

from importlib import import_module
from pathlib import Path

from journal.database import Database
from journal.errors import JournalError
from journal.sqlite.database import SQLiteDatabase


def sqlite_path(url: str) -> Path | None:
    """The file that a SQLite URL names, or None for a PostgreSQL URL."""
    if url.startswith(("postgresql://", "postgres://")):
        return None
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        raise JournalError("the database URL must be sqlite:///PATH or postgresql://USER@HOST/NAME")
    return Path(path).expanduser()


def driver_error(url: str) -> type[Exception]:
    """psycopg is imported for PostgreSQL only: where it has no binary wheel, it does not load without libpq."""
    try:
        error: type[Exception] = import_module("sqlite3" if sqlite_path(url) else "psycopg").Error
    except ImportError as missing:
        raise JournalError("PostgreSQL needs its client library on this computer: install libpq") from missing
    return error


def connect(url: str) -> Database:
    if path := sqlite_path(url):
        return SQLiteDatabase(path)
    from journal.postgres.database import PostgresDatabase

    return PostgresDatabase(url)
