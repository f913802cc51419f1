"""From a database URL to the database."""

from pathlib import Path

from journal.database import Database
from journal.errors import JournalError
from journal.postgres import PostgresDatabase
from journal.sqlite import SQLiteDatabase


def sqlite_path(url: str) -> Path | None:
    """The file that a SQLite URL names, or None for a PostgreSQL URL."""
    if url.startswith(("postgresql://", "postgres://")):
        return None
    path = url.removeprefix("sqlite:///")
    if path in (url, "", ":memory:"):
        raise JournalError("the database URL must be sqlite:///PATH or postgresql://USER@HOST/NAME")
    return Path(path).expanduser()


def connect(url: str) -> Database:
    path = sqlite_path(url)
    return SQLiteDatabase(path) if path else PostgresDatabase(url)
