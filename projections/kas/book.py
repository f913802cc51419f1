"""The kas book: every money entry in date order, with cash and bank apart."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec.structs import asdict

from domain.core.fields import about
from domain.core.glossary import ACTOR, METHOD, Amount, Date, Member, Name, Next, Note, Position, RecordedAt
from domain.core.messages import Message, Money, say
from domain.kas.book import cash_and_bank
from domain.kas.entries import (
    AnyMoneyEvent,
    Carried,
    CashCounted,
    DescribedEntry,
    ExpenseRecorded,
    Heading,
    IncomeRecorded,
    KasOpened,
    MemberCharged,
    Method,
    MoneyMoved,
    PaidEntry,
    PaymentRecorded,
)
from domain.kas.ledger import Entry
from domain.kas.windows import Period
from projections.core.views import ActorView, View
from projections.kas.reader import BookReader

HEADINGS: dict[Heading, Message] = {
    "payment": say("Dames paid"),
    "refund": say("Refund"),
    "waiver": say("Waived"),
    "fee": say("Charge"),
    "opening": say("Opening balance"),
    "income": say("Other income"),
    "expense": say("Expense"),
    "move": say("Between cash and bank"),
    "count": say("Cash count"),
    "carried_in": say("Carry-over of an earlier version, which moves nothing"),
    "carried_out": say("Carry-over of an earlier version, which moves nothing"),
}


class EntryView(View, frozen=True):
    """`cash`, `bank` and `owed` are what it adds to each. A reversal has its original's `kind`.

    It was filed under `season`, as its `number` there. `entry` is that number too, unless the season is another than
    the one asked: then it is a larger number, which reaches this entry under any season of the club.
    """

    entry: int
    date: Date
    kind: Heading
    description: str
    member: Member | None
    name: Name | None
    amount: Amount
    method: Annotated[Method | None, METHOD]
    cash: int
    bank: int
    owed: int
    expected: int | None
    counted: int | None
    note: Note | None
    reverses: int | None
    reversed_by: int | None
    recorded_at: RecordedAt
    recorded_by: Annotated[ActorView, ACTOR]
    category: str | None
    receipt: str | None
    season: Annotated[str, about("The season that it was filed under.", "2026-2027")]
    number: Annotated[int, about("Its number in that season.", 12)]


class EntryReceipt(EntryView, frozen=True):
    position: Position


class EntryList(View, frozen=True):
    entries: list[EntryView]
    position: Position


class PaymentView(EntryReceipt, frozen=True):
    """`payment` is its entry number, and `still_owed` the member's balance at `position`."""

    payment: int
    still_owed: int


class PaymentList(View, frozen=True):
    payments: list[PaymentView]
    next: Next | None
    position: Position


class KasLine(EntryView, frozen=True):
    cash_balance: int
    bank_balance: int

    @property
    def balance(self) -> int:
        return self.cash_balance + self.bank_balance


class Purses(View, frozen=True):
    cash: Annotated[int, about("In the box, in cents.")]
    bank: Annotated[int, about("In the bank, in cents.")]
    total: int


class Window(View, frozen=True):
    """The days of the club's book that a season shows. The earliest has no `since`, and the latest no `through`."""

    since: dt.date | None
    through: dt.date | None
    next_season: Annotated[str | None, about("The season whose window follows.")]


class KasBook(View, frozen=True):
    """`opening` and `closing` are the period's, whatever page of it `entries` holds.

    `carried_from` and `carried_to` are the seasons whose windows come before and after this one's.
    """

    since: dt.date | None
    through: dt.date | None
    opening: Purses
    entries: list[KasLine]
    closing: Purses
    carried_from: str | None
    carried_to: str | None
    next: Next | None
    position: Position
    window: Window


def purses_view(cash: int, bank: int) -> Purses:
    return Purses(cash, bank, cash + bank)


def window_view(reader: BookReader) -> Window:
    (since, through), following = reader.book.window, reader.book.windows.after(reader.book.own)
    return Window(
        None if since == dt.date.min else since,
        None if through == dt.date.max else through,
        following.season if following else None,
    )


class EntryViews:
    def __init__(self, reader: BookReader) -> None:
        self._reader = reader
        self._first_charges: dict[str, dict[int | None, int]] = {}

    def __getitem__(self, entry: Entry) -> EntryView:
        book, (season, localizer, _) = self._reader.book, self._reader.open(entry.season)
        record = season.entries[entry.number]
        event = record.data
        original = season.entries[entry.reverses].data if entry.reverses else event
        counted = entry.counted if entry.heading == "count" else None
        return EntryView(
            entry=book.address(entry.season, entry.number),
            date=entry.date,
            kind=entry.heading,
            description=localizer.say(self._description(entry, original)),
            member=entry.member,
            name=localizer.name(entry.member) if entry.member else None,
            amount=(
                event.cash + event.bank
                if isinstance(event, KasOpened)
                else abs(entry.cash + entry.bank or entry.cash or entry.owed)
            ),
            method=original.method if isinstance(original, PaidEntry) else None,
            cash=entry.cash,
            bank=entry.bank,
            owed=entry.owed,
            expected=None if counted is None or entry.reversed_by else counted - entry.cash,
            counted=counted,
            note=None if isinstance(event, KasOpened | Carried) else localizer.text(event.note),
            reverses=entry.reverses and book.address(entry.season, entry.reverses),
            reversed_by=entry.reversed_by and book.address(entry.season, entry.reversed_by),
            recorded_at=record.recorded_at,
            recorded_by=localizer.actor(record.actor),
            category=localizer.text(original.category) if isinstance(original, DescribedEntry) else None,
            receipt=localizer.text(event.receipt) if isinstance(event, IncomeRecorded | ExpenseRecorded) else None,
            season=entry.season,
            number=entry.number,
        )

    def _description(self, entry: Entry, original: AnyMoneyEvent) -> Message:
        title = HEADINGS[entry.heading]
        if isinstance(original, MemberCharged) and self._reader.open(entry.season).localizer.text(original.note):
            title = say("{value}", value=original.note)
        elif isinstance(original, PaymentRecorded) and self._first_charge(entry) < original.entry:
            title = say("Payment")  # it may be for more than dames
        if entry.reverses:
            reversed_entry = self._reader.book.label(entry.season, entry.reverses)
            return say("Reversal of entry {entry} ({what})", entry=reversed_entry, what=title)
        if isinstance(original, MoneyMoved):
            return say("Cash taken to the bank") if original.to == "bank" else say("Cash drawn from the bank")
        if isinstance(original, CashCounted):
            counted, expected = Money(original.counted), Money(original.counted - entry.cash)
            if entry.reversed_by:
                return say("Cash count: {counted} counted", counted=counted)
            return say("Cash count: {counted} counted, {expected} expected", counted=counted, expected=expected)
        return title

    def _first_charge(self, entry: Entry) -> int:
        if entry.season not in self._first_charges:
            filed = reversed(self._reader.book.ledgers[entry.season].entries)
            self._first_charges[entry.season] = {one.member: one.number for one in filed if one.heading == "fee"}
        return self._first_charges[entry.season].get(entry.member, entry.number)


def entry_receipt(reader: BookReader, entry: Entry) -> EntryReceipt:
    return EntryReceipt(**asdict(EntryViews(reader)[entry]), position=reader.position)


def entry_list(reader: BookReader, entries: Iterable[Entry]) -> EntryList:
    views = EntryViews(reader)
    return EntryList([views[one] for one in entries], reader.position)


def payment_views(reader: BookReader, payments: Iterable[Entry]) -> list[PaymentView]:
    return [
        PaymentView(
            **asdict(one), position=reader.position, payment=one.entry, still_owed=reader.book.owed[one.member or 0]
        )
        for one in entry_list(reader, payments).entries
    ]


def _money_in(reader: BookReader, period: Period) -> list[Entry]:
    """The entries of the kas book, which leaves out what changes only a debt."""
    return [one for one in reader.book.entries_in(period) if one.heading not in ("waiver", "fee")]


def _lines(reader: BookReader, entries: Sequence[Entry], cash: int, bank: int) -> list[KasLine]:
    """`cash` and `bank` are what there was before these entries."""
    views, lines = EntryViews(reader), []
    for entry in entries:
        cash, bank = cash + entry.cash, bank + entry.bank
        lines.append(KasLine(**asdict(views[entry]), cash_balance=cash, bank_balance=bank))
    return lines


def kas_book(
    reader: BookReader, since: dt.date | None, through: dt.date | None, after: int = 0, limit: int | None = None
) -> KasBook:
    book, period = reader.book, reader.period(since, through)
    entries, opening = _money_in(reader, period), book.purses_before(period.since)
    addresses = [book.address(one.season, one.number) for one in entries]
    start = addresses.index(after) + 1 if after in addresses else 0
    end = len(entries) if limit is None else start + limit
    cash, bank = cash_and_bank(entries[:start])
    earlier, window = book.windows.before(book.own), window_view(reader)
    return KasBook(
        since,
        through,
        purses_view(*opening),
        _lines(reader, entries[start:end], opening[0] + cash, opening[1] + bank),
        purses_view(*book.purses(period.through)),
        earlier.season if earlier else None,
        window.next_season,
        addresses[end - 1] if end < len(entries) else None,
        reader.position,
        window,
    )


class JointCharge(NamedTuple):
    entries: list[EntryView]
    total: int


def charges_in_force(charges: EntryList) -> list[JointCharge]:
    """Those that were booked at once stand together."""
    standing = (one for one in charges.entries if not one.reversed_by)
    groups = [
        list(group) for _, group in groupby(standing, lambda one: (one.season, one.recorded_at, one.note, one.amount))
    ]
    return [JointCharge(group, sum(one.amount for one in group)) for group in groups]
