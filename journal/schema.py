"""Brings a database to the schema of this version."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg

from journal.errors import JournalError
from journal.location import sqlite_path
from journal.postgres import connection_settings

_WAIT_SECONDS = 600  # for another process that is migrating
_INSTALLED = Path(__file__).parent / "migrations"
_SCRIPTS = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parent.parent / "alembic"


def migrate(url: str) -> bool:
    """Returns whether there was anything to do. A database that is up to date may be read-only."""
    with _opening(url):
        if _is_current(_revision(url)):
            return False
        # Imported only when needed: alembic and SQLAlchemy would be a third of every worker's start.
        from journal.upgrade import upgrade

        dialect = "sqlite" if sqlite_path(url) else "postgresql+psycopg"
        return upgrade(dialect, lambda: _connect(url), _SCRIPTS, _is_current)


def require(url: str) -> None:
    """For those who only read: a mistyped URL must not pass for an empty, healthy database."""
    with _opening(url):
        if (path := sqlite_path(url)) and not path.exists():
            raise JournalError(f"there is no database at {path}: check BOOMPJE_DATABASE_URL")
        if not _is_current(_revision(url)):
            raise JournalError(
                "the database does not have this version's tables: check BOOMPJE_DATABASE_URL, or run `boompje migrate`"
            )


def _is_current(revision: str | None) -> bool:
    # A script's name begins with its revision, and revisions count up.
    known = sorted(script.name.partition("_")[0] for script in (_SCRIPTS / "versions").glob("[0-9]*.py"))
    if revision not in (None, *known):
        raise JournalError(f"the database has schema {revision}, from a newer version of Boompje: upgrade Boompje")
    return revision == known[-1]


def _revision(url: str) -> str | None:
    tables = "sqlite_master WHERE name" if sqlite_path(url) else "pg_tables WHERE schemaname = 'public' AND tablename"
    with closing(_connect(url)) as connection:
        if not connection.execute(f"SELECT 1 FROM {tables} = 'alembic_version'").fetchall():
            return None
        return next((row[0] for row in connection.execute("SELECT version_num FROM alembic_version").fetchall()), None)


def _connect(url: str) -> sqlite3.Connection | psycopg.Connection:
    path = sqlite_path(url)
    if path is None:
        return psycopg.connect(**connection_settings(url, _WAIT_SECONDS))
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # it will hold names, and the keys that sign passes
    return sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)


@contextmanager
def _opening(url: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, psycopg.Error, OSError) as error:
        path, cause = sqlite_path(url), str(error).partition("\n")[0]
        raise JournalError(f"the database {f'{path} ' if path else ''}cannot be opened: {cause}") from error
