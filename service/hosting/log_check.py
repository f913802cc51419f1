"""What an auditor can work out from a season's downloaded log, with no database and no names."""

import datetime as dt
from pathlib import Path
from typing import NamedTuple

from domain.core.facts import Recorded
from domain.core.seals import read_seal, sealed_by
from domain.kas import book
from domain.season.state import Season
from journal.streams import Stream
from projections.core.localizer import Localizer
from projections.kas.accounts import DamesView, dames_view
from projections.kas.book import Purses, purses_view
from projections.season.standings.report import SeasonReport
from service.hosting.verification import StreamReport, verify_log


class Books(NamedTuple):
    """The standings and the kas after one event."""

    event: Recorded[object]
    play: SeasonReport
    accounts: DamesView
    kas: Purses


class LogCheck(NamedTuple):
    """A damaged log has no books. `at_seal` is None too if the log does not hold the seal."""

    report: StreamReport
    at_end: Books | None = None
    at_seal: Books | None = None


def check_log(file: Path, seal: str | None) -> LogCheck:
    digits = None if seal is None else read_seal(seal)
    report, stream = verify_log(file)
    if stream is None:
        return LogCheck(report)
    sealed = sealed_by(stream.records(), digits) if digits else None
    return LogCheck(report, _books(stream, stream.record(stream.position)), _books(stream, sealed) if sealed else None)


def _books(stream: Stream[Season], event: Recorded[object]) -> Books:
    # Not to the end of its command: a seal says nothing of the events after its own.
    season, nameless = stream.address.kind.evolve(None, stream.records()[: event.position]), Localizer()
    return Books(
        event,
        SeasonReport(season, None, event.position, event.hash, nameless),
        dames_view(season, dt.date.max, event.position, nameless),
        purses_view(*book.purses(season)),
    )
