"""The one place that wires the service to a database and a clock."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from domain.refusals import Broken, Refusal, Unavailable
from journal import schema
from journal.errors import DamagedStream, DatabaseDamaged, DatabaseGone, DatabaseUnwritable, JournalError
from journal.location import connect
from journal.store import Journal
from service.settings import Settings

__all__ = ["JournalError", "Runtime", "migrate", "storage_refusal"]


def _now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    journal: Journal
    clock: Callable[[], datetime] = _now

    @classmethod
    def open(cls, settings: Settings) -> Self:
        migrate(settings)
        return cls(settings, Journal(connect(settings.database_url)))

    @classmethod
    def open_existing(cls, settings: Settings) -> Self:
        """For reading: neither makes nor migrates a database."""
        schema.require(settings.database_url)
        return cls(settings, Journal(connect(settings.database_url)))

    def check_health(self) -> None:
        self.journal.database.check_writable()

    def close(self) -> None:
        self.journal.database.close()


def migrate(settings: Settings) -> bool:
    return schema.migrate(settings.database_url)


def storage_refusal(error: JournalError) -> Refusal:
    """What a client is told. The database's own words may name hosts and files, and go to the log only."""
    match error:
        case DamagedStream():
            return Broken(
                "stream_damaged",
                "Event {position} cannot be read. The host should run “boompje verify”.",
                position=error.position,
            )
        case DatabaseDamaged():
            return Broken("database_damaged", "The database is damaged. The host should run “boompje verify”.")
        case DatabaseGone():
            return Unavailable(
                "database_gone", "The database file was moved or deleted, so nothing was stored. Tell the host."
            )
        case DatabaseUnwritable():
            return Unavailable(
                "database_unwritable",
                "The database is read-only or full, so nothing was stored. Tell the host.",
            )
    return Unavailable("database_unavailable", "The database does not answer. Try again in a moment.")
