"""The one place that wires the service to a database and a clock."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Self

from domain.core.refusals import Broken, Refusal, Unavailable
from journal import schema
from journal.backups.automatic import AutomaticBackups
from journal.clock import DRIFT, MINUTE
from journal.errors import (
    DamagedStream,
    DatabaseDamaged,
    DatabaseGone,
    DatabaseUnwritable,
    JournalError,
    NewerStream,
    QueryRefused,
)
from journal.integrity import envelope
from journal.location import connect, sqlite_path
from journal.store import Journal
from journal.summaries import SummaryCache
from service.core.settings import Settings

__all__ = ["JournalError", "Runtime", "automatic_backups", "migrate", "storage_refusal"]

LONGEST_BREAK = timedelta(days=300)  # longer than any summer, and shorter than a mistyped year


def _now() -> datetime:
    return datetime.now(UTC)


def source_digest(root: Path) -> str:
    """Of all the code that a summary can rest on, so that nobody has to remember to raise a version."""
    digest = sha256()
    for package in ("domain", "journal", "projections", "service"):
        for source in sorted((root / package).rglob("*.py")):
            digest.update(sha256(source.read_bytes()).digest())
    return digest.hexdigest()


# Taken on import: an upgrade may replace the files while this process still runs the old ones.
_CODE = source_digest(Path(__file__).parents[2])


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    journal: Journal
    clock: Callable[[], datetime] = _now
    summaries: SummaryCache = field(default_factory=lambda: SummaryCache(_CODE))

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
        """Fails whenever a write would."""
        self.journal.database.check_writable()

    def doubt_about_clock(self) -> str | None:
        """For whoever is about to write, if the clock and the last events disagree."""
        try:
            times = [last.recorded_at for last in map(envelope, self.journal.database.last_events()) if last]
        except DatabaseDamaged:
            return None  # the healthy clubs can still be served
        now = self.clock()
        if (last := max(times, default=now)) - DRIFT <= now <= last + LONGEST_BREAK:
            return None
        return (
            f"this computer's clock says {now:{MINUTE}}, but the latest event is dated {last:{MINUTE}}. "
            "If the clock is wrong, set it before anything is entered: an event keeps its date for good."
        )

    def close(self) -> None:
        self.journal.database.close()


def automatic_backups(settings: Settings) -> AutomaticBackups | None:
    """None for PostgreSQL without a folder: it has no file to keep them beside."""
    if path := sqlite_path(settings.database_url):
        return AutomaticBackups(path.absolute().with_name(f"{path.stem}-backups"), path, settings.backup_folder)
    return AutomaticBackups(settings.backup_folder) if settings.backup_folder else None


def migrate(settings: Settings) -> bool:
    """A database with automatic backups gets one first, and left as it is if that fails."""

    def back_up() -> None:
        if backups := automatic_backups(settings):
            with closing(connect(settings.database_url)) as database:
                backups.make(database, _now())

    return schema.migrate(settings.database_url, back_up)


def storage_refusal(error: JournalError) -> Refusal:
    """What a client is told. The database's own words may name hosts and files, and go to the log only."""
    match error:
        case NewerStream():
            return Broken("stream_too_new", "A newer version of Boompje wrote this. The host should upgrade Boompje.")
        case DamagedStream():
            return Broken(
                "stream_damaged",
                "Event {position} cannot be read. The host should run “boompje verify”.",
                position=error.position,
            )
        case DatabaseDamaged():
            return Broken("database_damaged", "The database is damaged. The host should run “boompje verify”.")
        case QueryRefused():
            return Broken("internal_error", "Something went wrong on the server. The host's log says what.")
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
