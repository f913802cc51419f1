"""Reading the money: accounts, statements, the kas book and the audit."""

import datetime as dt
from collections.abc import Iterator

from domain.club.members import find_member
from domain.league import kas
from domain.league.events.money import CarriedIn, CarriedOut, PaymentRecorded
from domain.league.season import Season
from domain.refusals import Impossible
from projections.league import audit
from projections.league.accounts import CollectionList, DamesView, collection_list, dames_view
from projections.league.kas_book import EntryReceipt, KasBook, PaymentList, entry_receipt, kas_lines, payment_views
from projections.league.statements import Statement, statements
from service.league.seasons import SeasonVisit
from service.paging import LARGEST_PAGE, page
from service.rights import Right, needs
from service.topics.league import SEASON


@needs(Right.READ)
def get_dames(visit: SeasonVisit, *, through: dt.date | None = None) -> DamesView:
    """Read who owes the kassier what."""
    return dames_view(visit.state, through or dt.date.max, visit.position, visit.voice)


@needs(Right.READ)
def collection_days(visit: SeasonVisit) -> list[dt.date]:
    """The days on which there was play, a tiebreak included."""
    return sorted(visit.state.days_played() | {one.date for one in visit.state.boompjes.values() if not one.void})


@needs(Right.READ)
def get_collection(visit: SeasonVisit, date: dt.date) -> CollectionList:
    """Read the day's collection list: what is owed for today, what from before, and which sheets are missing."""
    if date not in collection_days(visit):  # a tiebreak may fall on any date
        visit.state.day(date)
    return collection_list(visit.state, date, visit.position, visit.voice)


@needs(Right.READ)
def get_statement(visit: SeasonVisit, member: int, *, through: dt.date | None = None) -> Statement:
    """Read a member's statement, with a running balance."""
    find_member(visit.club.state, member)
    return all_statements(visit, through).get(member) or Statement(
        member, visit.voice.name(member), [], 0, visit.position
    )


@needs(Right.READ)
def all_statements(visit: SeasonVisit, through: dt.date | None = None) -> dict[int, Statement]:
    return statements(visit.stream.records(), visit.state, through or dt.date.max, visit.voice)


@needs(Right.READ)
def list_payments(
    visit: SeasonVisit,
    *,
    member: int | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> PaymentList:
    """List payments, with who recorded each."""
    last_day = through or dt.date.max
    payments = (one for one in visit.state.money() if isinstance(one, PaymentRecorded) and one.date <= last_day)
    numbers, following = page(
        (one.entry for one in payments if one.entry > after and member in (None, one.member)), limit, int
    )
    return PaymentList(payment_views(visit.state, numbers, visit.position, visit.voice), following, visit.position)


@needs(Right.READ)
def get_entry(visit: SeasonVisit, entry: int) -> EntryReceipt:
    """Read one money entry."""
    return entry_receipt(visit.state, entry, visit.position, visit.voice)


@needs(Right.READ)
def get_kas(
    visit: SeasonVisit,
    *,
    since: dt.date | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> KasBook:
    """Read the kas book in date order, cash and bank apart."""
    season = visit.state
    opening, lines, closing = kas_lines(season, *_period(since, through), visit.voice)
    start = next((index for index, line in enumerate(lines, 1) if line.entry == after), 0)
    entries, following = page(lines[start:], limit, lambda line: line.entry)
    carried = kas.carried_with(season, CarriedIn), kas.carried_with(season, CarriedOut)
    return KasBook(since, through, opening, entries, closing, *carried, following, visit.position)


@needs(Right.READ)
def is_opened(visit: SeasonVisit) -> bool:
    return kas.is_opened(visit.state)


@needs(Right.READ)
def seasons_to_carry(visit: SeasonVisit) -> list[str]:
    """The earlier seasons that could open this one's kas, the latest first."""
    if kas.is_opened(visit.state):
        return []
    seasons = sorted((one.state for one in visit.books(SEASON)), key=lambda one: -one.start_year)
    return [
        one.id for one in seasons if one.start_year < visit.state.start_year and not kas.carried_with(one, CarriedOut)
    ]


@needs(Right.READ)
def late_changes(visit: SeasonVisit) -> list[audit.Finding]:
    """What changed after its carry-over, in this season or in one before it."""
    return audit.late_changes([visit.state, *_carried_from(visit)], visit.voice)


@needs(Right.READ)
def get_audit(visit: SeasonVisit, *, since: dt.date | None = None, through: dt.date | None = None) -> audit.Audit:
    """Audit a period, or the whole season. Whatever does not reconcile is listed first."""
    season, period = visit.state, _period(since, through)
    dames, book = audit.dames_proof(season, all_statements(visit), period), audit.kas_proof(season, period)
    findings = audit.findings(season, _carried_from(visit), period, dames, book, visit.voice)
    reconciles = not (dames.difference or book.difference)
    return audit.Audit(findings, reconciles, since, through, dames, book, visit.position, visit.stream.hash)


def _carried_from(visit: SeasonVisit) -> Iterator[Season]:
    season = visit.state
    while slug := kas.carried_with(season, CarriedIn):
        earlier = visit.book(SEASON, slug)
        season = (earlier.as_of(visit.moment) if visit.moment else earlier).state
        yield season


def _period(since: dt.date | None, through: dt.date | None) -> audit.Period:
    period = audit.Period(since or dt.date.min, through or dt.date.max)
    if period.since > period.through:
        raise Impossible("invalid_period", "A period cannot end before it starts.", field="through")
    return period
