"""Reading the money: accounts, statements, the kas book and the audit."""

import datetime as dt
from typing import NamedTuple

from domain.club.members import find_member
from domain.kas.entries import Heading
from domain.kas.ledger import Entry
from domain.kas.windows import Period
from projections.core.localizer import name_order
from projections.kas.accounts import CollectionList, DamesView, collection_list, dames_view
from projections.kas.audit import Audit, audit_view
from projections.kas.book import (
    EntryList,
    EntryReceipt,
    KasBook,
    PaymentList,
    Purses,
    Window,
    entry_list,
    entry_receipt,
    kas_book,
    payment_views,
    purses_view,
    window_view,
)
from projections.kas.reader import BookReader
from projections.kas.statements import Statement, statements
from projections.kas.yearly_account import YearlyAccount, categories, yearly_account
from service.core.paging import LARGEST_PAGE, check_limit, page
from service.core.rights import Right, needs
from service.kas.reading import book_at, read_book
from service.season.seasons import SeasonAccess


class KasState(NamedTuple):
    """What the kassier's pages say around a season's window."""

    window: Window
    is_opened: bool
    today: Purses
    at_end: Purses  # of the window


@needs(Right.READ)
def get_kas_state(access: SeasonAccess) -> KasState:
    reader = read_book(access)
    book, today = reader.book, access.today()
    held = (purses_view(*book.purses(day)) for day in (today, book.window.through))
    return KasState(window_view(reader), bool(book.opening and book.opening.date <= book.window.through), *held)


@needs(Right.READ)
def season_showing(access: SeasonAccess, date: dt.date) -> str:
    """This season if its window has that date, and otherwise one whose window does."""
    book = book_at(access)
    showing = (one for one in (book.own, *book.ledgers.values()) if book.windows.of(one).has(date))
    return next(one if one is book.own else book.windows.shown_by(one) for one in showing).season


@needs(Right.READ)
def get_dames(access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None) -> DamesView:
    """Read who owes the kassier what, at the end of the season's window or of a period."""
    reader = read_book(access)
    return dames_view(reader, reader.period(since, through))


@needs(Right.READ)
def collection_days(access: SeasonAccess) -> list[dt.date]:
    """The days on which there was play, a tiebreak included."""
    return sorted(access.state.days_played() | {one.date for one in access.state.boompjes.values() if not one.void})


@needs(Right.READ)
def get_collection(access: SeasonAccess, date: dt.date) -> CollectionList:
    """Read the day's collection list: what is owed for today, what from before, and which sheets are missing."""
    if date not in collection_days(access):  # a tiebreak may fall on any date
        access.state.day(date)
    return collection_list(read_book(access), date)


@needs(Right.OWN)
def get_statement(
    access: SeasonAccess, member: int, *, since: dt.date | None = None, through: dt.date | None = None
) -> Statement:
    """Read a member's statement, with a running balance."""
    find_member(access.club.state, member)
    reader = read_book(access, own_remarks=True)
    return statements(reader, reader.period(since, through), member)[member]


@needs(Right.READ)
def all_statements(access: SeasonAccess, through: dt.date | None = None) -> dict[int, Statement]:
    reader = read_book(access)
    return statements(reader, reader.period(through=through))


@needs(Right.READ)
def list_payments(
    access: SeasonAccess,
    *,
    member: int | None = None,
    since: dt.date | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> PaymentList:
    """List payments by their `entry`, with who recorded each."""
    reader = read_book(access)
    payments = _by_address(reader, "payment", reader.period(since, through))
    wanted = (address for address, one in payments.items() if address > after and member in (None, one.member))
    addresses, following = page(wanted, limit, int)
    return PaymentList(payment_views(reader, map(payments.__getitem__, addresses)), following, access.position)


@needs(Right.READ)
def get_entry(access: SeasonAccess, entry: int) -> EntryReceipt:
    """Read one money entry."""
    reader = read_book(access)
    return entry_receipt(reader, reader.book.entry_at(entry))


@needs(Right.READ)
def get_kas(
    access: SeasonAccess,
    *,
    since: dt.date | None = None,
    through: dt.date | None = None,
    after: int = 0,
    limit: int = LARGEST_PAGE,
) -> KasBook:
    """Read the club's kas book in date order, cash and bank apart, over the season's window or a period."""
    return kas_book(read_book(access), since, through, after, check_limit(limit))


@needs(Right.READ)
def list_charges(access: SeasonAccess) -> EntryList:
    """List the charges other than dames, the reversed ones too."""
    reader = read_book(access)
    return entry_list(reader, _by_address(reader, "fee", reader.period()).values())


@needs(Right.READ)
def get_audit(access: SeasonAccess, *, since: dt.date | None = None, through: dt.date | None = None) -> Audit:
    """Audit the season's window, or a period, against the cash box and the bank."""
    return audit_view(read_book(access), since, through)


@needs(Right.READ)
def get_yearly_account(access: SeasonAccess) -> YearlyAccount:
    """Read the season's income and expenses by category, beside last season's."""
    return yearly_account(read_book(access))


@needs(Right.READ)
def known_categories(access: SeasonAccess) -> list[str]:
    """Those of this season and the last, to choose from."""
    return sorted(categories(read_book(access)), key=name_order)


def _by_address(reader: BookReader, heading: Heading, period: Period) -> dict[int, Entry]:
    entries = (one for one in reader.book.entries_in(period) if one.heading == heading and not one.reverses)
    addressed = {reader.book.address(one.season, one.number): one for one in entries}
    return {address: addressed[address] for address in sorted(addressed)}
