"""Brings a database to the schema of this version."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from journal.errors import JournalError
from journal.location import sqlite_path
from journal.postgres import connection_settings

_WAIT_SECONDS = 600  # for another process that is migrating
_ADVISORY_LOCK = int.from_bytes(b"boompje")


def migrate(url: str) -> bool:
    """Upgrade the schema in one transaction. Returns whether there was anything to do."""
    config = _config()
    with _connection(url) as connection:
        # Look before taking a turn, so that a database that is up to date may be read-only.
        if _is_current(connection, config):
            return False
        _take_turn(connection)
        if _is_current(connection, config):
            return False
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    return True


def require(url: str) -> None:
    """For those who only read: a mistyped URL must not pass for an empty, healthy database."""
    path = sqlite_path(url)
    if path and not path.exists():
        raise JournalError(f"there is no database at {path}: check BOOMPJE_DATABASE_URL")
    with _connection(url) as connection:
        if not _is_current(connection, _config()):
            raise JournalError(
                "the database does not have this version's tables: check BOOMPJE_DATABASE_URL, or run `boompje migrate`"
            )


def _config() -> Config:
    installed = Path(__file__).parent / "migrations"
    scripts = installed if installed.is_dir() else Path(__file__).parent.parent / "alembic"
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config


def _is_current(connection: sqlalchemy.Connection, config: Config) -> bool:
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in {None, *(script.revision for script in scripts.walk_revisions())}:
        raise JournalError(f"the database has schema {current}, from a newer version of Boompje: upgrade Boompje")
    return current == scripts.get_current_head()


def _take_turn(connection: sqlalchemy.Connection) -> None:
    """Of processes that start together, one migrates while the others wait here."""
    if connection.dialect.name == "postgresql":
        if connection.exec_driver_sql("SHOW server_encoding").scalar() not in ("UTF8", "SQL_ASCII"):
            raise JournalError("the database cannot hold every name: create it with the encoding UTF8")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        return
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            break
        except sqlalchemy.exc.OperationalError as error:
            # SQLite does not wait by itself for the lock that this switch takes.
            if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY" or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
    connection.exec_driver_sql("BEGIN IMMEDIATE")


@contextmanager
def _connection(url: str) -> Iterator[sqlalchemy.Connection]:
    path = sqlite_path(url)
    if path:
        engine = sqlalchemy.create_engine("sqlite://", creator=lambda: _open_file(path))
    else:
        settings = connection_settings(url, _WAIT_SECONDS)
        engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: psycopg.connect(**settings))
    try:
        with engine.begin() as connection:
            yield connection
    except (sqlalchemy.exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise JournalError(f"the database {f'{path} ' if path else ''}cannot be opened: {cause}") from error
    finally:
        engine.dispose()


def _open_file(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)  # it will hold names, and the keys that sign passes
    return sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
