"""Brings a database to the schema of this version."""

import sqlite3
from pathlib import Path

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from journal.errors import JournalError
from journal.location import sqlite_path

_WAIT_SECONDS = 60
_ADVISORY_LOCK = int.from_bytes(b"boompje")


def _scripts() -> Path:
    installed = Path(__file__).parent / "migrations"
    return installed if installed.is_dir() else Path(__file__).parent.parent / "alembic"


def _engine(url: str) -> tuple[sqlalchemy.Engine, str]:
    """An engine, and the statement that makes processes which start together take turns."""
    path = sqlite_path(url)
    if path is None:
        engine = sqlalchemy.create_engine(
            "postgresql+psycopg://", creator=lambda: psycopg.connect(url, connect_timeout=10)
        )
        return engine, f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})"
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = sqlalchemy.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
    )
    return engine, "BEGIN IMMEDIATE"


def migrate(url: str) -> bool:
    """Upgrade the schema in one transaction. Returns whether there was anything to do."""
    config = Config()
    config.set_main_option("script_location", str(_scripts()).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    try:
        engine, take_turn = _engine(url)
        try:
            with engine.begin() as connection:
                connection.exec_driver_sql(take_turn)
                current = MigrationContext.configure(connection).get_current_revision()
                if current not in {None, *(script.revision for script in scripts.walk_revisions())}:
                    raise JournalError(
                        f"the database has schema {current}, from a newer version of Boompje: upgrade Boompje"
                    )
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        finally:
            engine.dispose()
    except (sqlalchemy.exc.DBAPIError, OSError) as error:
        raise JournalError(f"the database cannot be opened: {getattr(error, 'orig', error)}") from error
    return current != scripts.get_current_head()
