"""Runs the alembic scripts, in one transaction and one process at a time."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext

from journal.errors import JournalError

_ADVISORY_LOCK = int.from_bytes(b"boompje")


def upgrade(dialect: str, connect: Callable[[], Any], scripts: Path, is_current: Callable[[str | None], bool]) -> bool:
    """Returns False if another process got there first. Fails with the driver's own errors."""
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    engine = sqlalchemy.create_engine(f"{dialect}://", creator=connect, poolclass=sqlalchemy.NullPool)
    try:
        with engine.begin() as connection:
            _take_turn(connection)
            if is_current(MigrationContext.configure(connection).get_current_revision()):
                return False
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except sqlalchemy.exc.DBAPIError as error:
        raise error.orig or error from None
    return True


def _take_turn(connection: sqlalchemy.Connection) -> None:
    """Of processes that start together, one migrates while the others wait here."""
    if connection.dialect.name == "postgresql":
        if connection.exec_driver_sql("SHOW server_encoding").scalar() not in ("UTF8", "SQL_ASCII"):
            raise JournalError("the database cannot hold every name: create it with the encoding UTF8")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        return
    connection.exec_driver_sql("BEGIN IMMEDIATE")
