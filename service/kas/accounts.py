"""Reading the money: accounts, statements, the kas book and the audit."""

import datetime as dt

from domain.club.members import find_member
from domain.kas import book
from domain.kas.book import expected_cash
from domain.kas.entries import CarriedIn, CarriedOut, MemberCharged, PaymentRecorded
from projections.core.localizer import name_order
from projections.kas import audit, findings
from projections.kas.accounts import CollectionList, DamesView, collection_list, dames_view
from projections.kas.book import (
    EntryList,
    EntryReceipt,
    KasBook,
    PaymentList,
    entry_list,
    entry_receipt,
    kas_lines,
    payment_views,
)
from projections.kas.statements import Statement, statement, statements
from projections.kas.yearly_account import YearlyAccount, categories, yearly_account
from service.core.paging import LARGEST_PAGE, page
from service.core.rights import Right, needs
from service.kas.seasons import carriable, carry_chain, left_behind, linked, outlines_before
from service.season.seasons import SeasonAccess
from service.topics.season import SEASON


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


@needs(Right.OWN)
def get_statement(access: SeasonAccess, member: int, *, through: dt.date | None = None) -> Statement:
    """Read a member's statement, with a running balance."""
    find_member(access.club.state, member)
    localizer = access.localizer_with_remarks
    return statement(access.stream.records(), access.state, member, through or dt.date.max, localizer)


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
    opening, lines, closing = kas_lines(season, *audit.period_of(since, through), access.localizer)
    start = next((index for index, line in enumerate(lines, 1) if line.entry == after), 0)
    entries, following = page(lines[start:], limit, lambda line: line.entry)
    carried = book.carried_with(season, CarriedIn), book.carried_with(season, CarriedOut)
    return KasBook(since, through, opening, entries, closing, *carried, following, access.position)


@needs(Right.READ)
def list_charges(access: SeasonAccess) -> EntryList:
    """List the charges other than dames, the reversed ones too."""
    numbers = (one.entry for one in access.state.money() if isinstance(one, MemberCharged))
    return entry_list(access.state, numbers, access.position, access.localizer)


@needs(Right.READ)
def opening_entry(access: SeasonAccess) -> EntryReceipt | None:
    """The opening balance or the carry-over."""
    opening = book.opening(access.state)
    return get_entry(access, opening.entry) if opening else None


@needs(Right.READ)
def seasons_to_carry(access: SeasonAccess) -> list[str]:
    return carriable(access)


@needs(Right.READ)
def cash_expected_today(access: SeasonAccess) -> int:
    now = access.now()
    return expected_cash(access.state, linked(access), now.date(), now.tzinfo).in_all


@needs(Right.READ)
def late_changes(access: SeasonAccess) -> list[findings.Finding]:
    """What changed after its carry-over, in this season or in one before it."""
    return findings.late_changes([access.state, *left_behind(access)], access.localizer)


@needs(Right.READ)
def get_audit(access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None) -> audit.Audit:
    """Audit a period, or the whole season, against the cash box and the bank."""
    return audit.audit_view(
        access.stream.records(), access.state, left_behind(access), since, through, access.localizer
    )


@needs(Right.READ)
def get_yearly_account(access: SeasonAccess) -> YearlyAccount:
    """Read the season's income and expenses by category, beside last season's."""
    last = _last_season(access)
    readers = [one.localizer for one in (access, last) if one]
    return yearly_account(access.state, last.state if last else None, access.position, readers)


@needs(Right.READ)
def known_categories(access: SeasonAccess) -> list[str]:
    """Those of this season and the last, to choose from."""
    seasons = filter(None, (access, _last_season(access)))
    return sorted({name for one in seasons for name in categories(one.state, one.localizer)}, key=name_order)


def _last_season(access: SeasonAccess) -> SeasonAccess | None:
    if carried := next(carry_chain(access, CarriedIn), None):
        return carried
    earlier = outlines_before(access)
    return access.other_stream(SEASON, earlier[0].id) if earlier else None
