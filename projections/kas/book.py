"""The kas book: every money entry in date order, with cash and bank apart."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, NamedTuple

from msgspec.structs import asdict

from domain.core.fields import about
from domain.core.glossary import ACTOR, METHOD, Amount, Date, Member, Name, Next, Note, Position, RecordedAt
from domain.core.messages import Message, Money, say
from domain.kas import book
from domain.kas.entries import (
    AnyMoneyEvent,
    Carried,
    CarriedIn,
    CarriedOut,
    CashCounted,
    DescribedEntry,
    EntryReversed,
    ExpenseRecorded,
    Heading,
    IncomeRecorded,
    KasOpened,
    MemberCharged,
    MemberEntry,
    Method,
    MoneyEvent,
    MoneyMoved,
    PaidEntry,
    PaymentRecorded,
)
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View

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
    "carried_in": say("Carried over from the season before"),
    "carried_out": say("Carried over to the next season"),
}


class EntryView(View, frozen=True):
    """`cash`, `bank` and `owed` are what it adds to each. A reversal has its original's `kind`."""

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


class KasBook(View, frozen=True):
    """`opening` and `closing` are the period's, whatever page of it `entries` holds."""

    since: dt.date | None
    through: dt.date | None
    opening: Purses
    entries: list[KasLine]
    closing: Purses
    carried_from: str | None
    carried_to: str | None
    next: Next | None
    position: Position


def purses_view(cash: int, bank: int) -> Purses:
    return Purses(cash, bank, cash + bank)


class EntryViews:
    """Looks through the book once, for the views of any number of its entries."""

    def __init__(self, season: Season, localizer: Localizer) -> None:
        self._season, self._localizer, self._reversals = season, localizer, book.reversals(season)
        charges = [one for one in season.money() if isinstance(one, MemberCharged)]
        self._first_charge = {one.member: one.entry for one in reversed(charges)}

    def __getitem__(self, number: int) -> EntryView:
        season, localizer, record = self._season, self._localizer, self._season.entry(number)
        event, posted = record.data, record.data.posting(season)
        member = event.member if isinstance(event, MemberEntry | EntryReversed) else None
        count = event if isinstance(event, CashCounted) else None
        original = season.entries[event.reverses].data if isinstance(event, EntryReversed) else event
        owed = sum(posted.owed.values())
        return EntryView(
            entry=event.entry,
            date=event.date,
            kind=posted.heading,
            description=localizer.say(_description(event, self._title(original, posted.heading))),
            member=member,
            name=localizer.name(member) if member else None,
            amount=abs(posted.cash + posted.bank or posted.cash or owed),
            method=original.method if isinstance(original, PaidEntry) else None,
            cash=posted.cash,
            bank=posted.bank,
            owed=owed,
            expected=count.expected if count else None,
            counted=count.counted if count else None,
            note=None if isinstance(event, KasOpened | Carried) else localizer.text(event.note),
            reverses=event.reverses if isinstance(event, EntryReversed) else None,
            reversed_by=self._reversals.get(event.entry),
            recorded_at=record.recorded_at,
            recorded_by=localizer.actor(record.actor),
            category=localizer.text(original.category) if isinstance(original, DescribedEntry) else None,
            receipt=localizer.text(event.receipt) if isinstance(event, IncomeRecorded | ExpenseRecorded) else None,
        )

    def _title(self, event: AnyMoneyEvent, heading: Heading) -> Message:
        if isinstance(event, MemberCharged) and self._localizer.text(event.note):
            return say("{value}", value=event.note)
        if isinstance(event, PaymentRecorded) and self._first_charge.get(event.member, event.entry) < event.entry:
            return say("Payment")  # it may be for more than dames
        return HEADINGS[heading]


def entry_receipt(season: Season, number: int, position: int, localizer: Localizer) -> EntryReceipt:
    return EntryReceipt(**asdict(EntryViews(season, localizer)[number]), position=position)


def entry_list(season: Season, numbers: Iterable[int], position: int, localizer: Localizer) -> EntryList:
    views = EntryViews(season, localizer)
    return EntryList([views[number] for number in numbers], position)


def payment_views(season: Season, numbers: list[int], position: int, localizer: Localizer) -> list[PaymentView]:
    accounts, views = book.accounts(season), EntryViews(season, localizer)
    return [
        PaymentView(
            **asdict(views[event.entry]), position=position, payment=event.entry, still_owed=accounts[event.member].owed
        )
        for event in (season.entries[number].data for number in numbers)
        if isinstance(event, PaymentRecorded)
    ]


def kas_lines(
    season: Season, since: dt.date, through: dt.date, localizer: Localizer
) -> tuple[Purses, list[KasLine], Purses]:
    """The balance before the period, its entries, and the balance after it."""
    views, lines = EntryViews(season, localizer), []
    balance: Counter[str] = Counter()
    opening = purses_view(0, 0)
    for event in sorted(season.money(), key=book.book_order):
        if event.date > through:
            break
        view = views[event.entry]
        balance.update(cash=view.cash, bank=view.bank)
        if view.date < since:
            opening = purses_view(balance["cash"], balance["bank"])
        elif view.kind not in ("waiver", "fee"):
            lines.append(KasLine(**asdict(view), cash_balance=balance["cash"], bank_balance=balance["bank"]))
    return opening, lines, purses_view(balance["cash"], balance["bank"])


def _description(event: MoneyEvent, title: Message) -> Message:
    match event:
        case EntryReversed():
            return say("Reversal of entry {entry} ({what})", entry=event.reverses, what=title)
        case MoneyMoved():
            return say("Cash taken to the bank") if event.to == "bank" else say("Cash drawn from the bank")
        case CarriedIn():
            return say("Carried over from {season}", season=event.season)
        case CarriedOut():
            return say("Carried over to {season}", season=event.season)
        case CashCounted():
            return say(
                "Cash count: {counted} counted, {expected} expected",
                counted=Money(event.counted),
                expected=Money(event.expected),
            )
    return title


class JointCharge(NamedTuple):
    entries: list[EntryView]
    total: int


def charges_in_force(charges: EntryList) -> list[JointCharge]:
    """Those that were booked at once stand together."""
    standing = (one for one in charges.entries if not one.reversed_by)
    groups = [list(group) for _, group in groupby(standing, lambda one: (one.recorded_at, one.note, one.amount))]
    return [JointCharge(group, sum(one.amount for one in group)) for group in groups]
