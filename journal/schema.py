"""Brings a database to the schema of this version."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from journal.errors import JournalError
from journal.location import driver_error, sqlite_path
from journal.sqlite.files import WriteLock, check_not_emptied, make_if_new, open_file

_WAIT_SECONDS = 600  # for another process that is migrating
_INSTALLED = Path(__file__).parent / "migrations"
_SCRIPTS = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parent.parent / "alembic"


def migrate(url: str, before_change: Callable[[], None] = lambda: None) -> bool:
    """Returns whether there was anything to do. A database that is up to date may be read-only.

    `before_change` is called if the database has the tables of an earlier version.
    """
    with _opening(url):
        if path := sqlite_path(url):
            make_if_new(path, _WAIT_SECONDS)
        if _is_current(revision := _revision(url)):
            return False
        if revision:
            before_change()
        # Imported only when needed: alembic and SQLAlchemy would be a third of every worker's start.
        from journal.upgrade import upgrade

        if path is None:
            return upgrade("postgresql+psycopg", lambda: _connect(url), _SCRIPTS, _is_current)
        with closing(WriteLock(path, _WAIT_SECONDS)) as lock, lock.held():
            return upgrade("sqlite", lambda: _connect(url), _SCRIPTS, _is_current)


def require(url: str) -> None:
    """For those who only read: a mistyped URL must not pass for an empty, healthy database.

    Any earlier schema will do. It lacks only the summaries, and must be open to a backup before its upgrade.
    """
    with _opening(url):
        if (path := sqlite_path(url)) and not path.exists():
            raise JournalError(f"there is no database at {path}: check BOOMPJE_DATABASE_URL")
        if path:
            check_not_emptied(path)
        if not _is_current(revision := _revision(url)) and revision is None:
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
    tables = "sqlite_master WHERE name" if sqlite_path(url) else "pg_class WHERE pg_table_is_visible(oid) AND relname"
    with closing(_connect(url)) as connection:
        if not connection.execute(f"SELECT 1 FROM {tables} = 'alembic_version'").fetchall():
            return None
        return next((row[0] for row in connection.execute("SELECT version_num FROM alembic_version").fetchall()), None)


def _connect(url: str) -> Any:
    if path := sqlite_path(url):
        return open_file(path, _WAIT_SECONDS)
    import psycopg

    from journal.postgres.server import server_at

    server = server_at(url)
    connection = psycopg.connect(**server.settings(_WAIT_SECONDS))
    server.set_up(connection, _WAIT_SECONDS)
    connection.autocommit = False
    return connection


@contextmanager
def _opening(url: str) -> Iterator[None]:
    refused = driver_error(url)
    try:
        yield
    except (refused, OSError) as error:
        path, cause = sqlite_path(url), str(error).partition("\n")[0]
        raise JournalError(f"the database {f'{path} ' if path else ''}cannot be opened: {cause}") from error
