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
from service.league.seasons import SeasonAccess
from service.paging import LARGEST_PAGE, page
from service.rights import Right, needs
from service.topics.league import SEASON


@needs(Right.READ)
def get_dames(access: SeasonAccess, *, through: dt.date | None = None) -> DamesView:
    """Read who owes the kassier what."""
    return dames_view(access.state, through or dt.date.max, access.position, access.localizer)


@needs(Right.READ)
def collection_days(access: SeasonAccess) -> list[dt.date]:
    """The days on which there was play, a tiebreak included."""
    return sorted(access.state.days_played() | {one.date for one in access.state.boompjes.values() if not one.void})


@needs(Right.READ)
def get_collection(access: SeasonAccess, date: dt.date) -> CollectionList:
    """Read the day's collection list: what is owed for today, what from before, and which sheets are missing."""
    if date not in collection_days(access):  # a tiebreak may fall on any date
        access.state.day(date)
    return collection_list(access.state, date, access.position, access.localizer)


@needs(Right.READ)
def get_statement(access: SeasonAccess, member: int, *, through: dt.date | None = None) -> Statement:
    """Read a member's statement, with a running balance."""
    find_member(access.club.state, member)
    return all_statements(access, through).get(member) or Statement(
        member, access.localizer.name(member), [], 0, access.position
    )


@needs(Right.READ)
def all_statements(access: SeasonAccess, through: dt.date | None = None) -> dict[int, Statement]:
    return statements(access.stream.records(), access.state, through or dt.date.max, access.localizer)


@needs(Right.READ)
def list_payments(
    access: SeasonAccess,
    *,
    member: int | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> PaymentList:
    """List payments, with who recorded each."""
    last_day = through or dt.date.max
    payments = (one for one in access.state.money() if isinstance(one, PaymentRecorded) and one.date <= last_day)
    numbers, following = page(
        (one.entry for one in payments if one.entry > after and member in (None, one.member)), limit, int
    )
    return PaymentList(
        payment_views(access.state, numbers, access.position, access.localizer), following, access.position
    )


@needs(Right.READ)
def get_entry(access: SeasonAccess, entry: int) -> EntryReceipt:
    """Read one money entry."""
    return entry_receipt(access.state, entry, access.position, access.localizer)


@needs(Right.READ)
def get_kas(
    access: SeasonAccess,
    *,
    since: dt.date | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> KasBook:
    """Read the kas book in date order, cash and bank apart."""
    season = access.state
    opening, lines, closing = kas_lines(season, *_period(since, through), access.localizer)
    start = next((index for index, line in enumerate(lines, 1) if line.entry == after), 0)
    entries, following = page(lines[start:], limit, lambda line: line.entry)
    carried = kas.carried_with(season, CarriedIn), kas.carried_with(season, CarriedOut)
    return KasBook(since, through, opening, entries, closing, *carried, following, access.position)


@needs(Right.READ)
def is_opened(access: SeasonAccess) -> bool:
    return kas.is_opened(access.state)


@needs(Right.READ)
def seasons_to_carry(access: SeasonAccess) -> list[str]:
    """The earlier seasons that could open this one's kas, the latest first."""
    if kas.is_opened(access.state):
        return []
    seasons = sorted((one.state for one in access.all_streams(SEASON)), key=lambda one: -one.start_year)
    return [
        one.id for one in seasons if one.start_year < access.state.start_year and not kas.carried_with(one, CarriedOut)
    ]


@needs(Right.READ)
def late_changes(access: SeasonAccess) -> list[audit.Finding]:
    """What changed after its carry-over, in this season or in one before it."""
    return audit.late_changes([access.state, *_carried_from(access)], access.localizer)


@needs(Right.READ)
def get_audit(access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None) -> audit.Audit:
    """Audit a period, or the whole season. Whatever does not reconcile is listed first."""
    season, period = access.state, _period(since, through)
    dames, book = audit.dames_proof(season, all_statements(access), period), audit.kas_proof(season, period)
    findings = audit.findings(season, _carried_from(access), period, dames, book, access.localizer)
    reconciles = not (dames.difference or book.difference)
    return audit.Audit(findings, reconciles, since, through, dames, book, access.position, access.stream.hash)


def _carried_from(access: SeasonAccess) -> Iterator[Season]:
    season = access.state
    while slug := kas.carried_with(season, CarriedIn):
        earlier = access.other_stream(SEASON, slug)
        season = (earlier.as_of(access.moment) if access.moment else earlier).state
        yield season


def _period(since: dt.date | None, through: dt.date | None) -> audit.Period:
    period = audit.Period(since or dt.date.min, through or dt.date.max)
    if period.since > period.through:
        raise Impossible("invalid_period", "A period cannot end before it starts.", field="through")
    return period
