"""What an auditor can work out from a season's downloaded log, with no database and no names."""

from pathlib import Path
from typing import NamedTuple

from domain.core.facts import Recorded
from domain.core.seals import read_seal, sealed_by
from domain.kas.audit import AuditSigned
from domain.kas.book import Book, cash_and_bank
from domain.kas.ledger import Entry, ledger_of
from domain.kas.windows import Period
from domain.season.state import Season
from journal.streams import Stream
from projections.core.localizer import Localizer
from projections.kas.accounts import DamesView, dames_view
from projections.kas.book import Purses, purses_view
from projections.kas.reader import BookReader, Source
from projections.season.standings.report import SeasonReport
from service.hosting.verification import StreamReport, verify_log


class Books(NamedTuple):
    """The standings after one event, and the season's own share of the club's book."""

    event: Recorded[object]
    play: SeasonReport
    accounts: DamesView
    moved: Purses  # by its entries, without counts and opening balances
    counts: list[Entry]
    sign_offs: list[AuditSigned]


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
    book = Book(ledger_of(season, event))
    reader = BookReader(book, lambda _: Source(season, nameless, stream.records))
    return Books(
        event,
        SeasonReport(season, None, event.position, event.hash, nameless),
        dames_view(reader, Period()),
        purses_view(*cash_and_bank(one for one in book.entries if one.counted is None)),
        book.counts,
        [one.data for one in season.treasury.sign_offs],
    )
