"""The kas book: every money entry in date order, with cash and bank apart."""

import datetime as dt
from collections import Counter

from msgspec.structs import asdict

from domain.facts import Recorded
from domain.league import kas
from domain.league.events import money as e
from domain.league.season import Season
from domain.messages import Message, Money, say
from projections.localizer import Localizer
from projections.views import ActorView, View

HEADINGS: dict[kas.Heading, Message] = {
    "payment": say("Dames paid"),
    "refund": say("Refund"),
    "waiver": say("Waived"),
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
    date: dt.date
    kind: kas.Heading
    description: str
    member: int | None
    name: str | None
    amount: int
    method: e.Method | None
    cash: int
    bank: int
    owed: int
    expected: int | None
    counted: int | None
    note: str | None
    reverses: int | None
    reversed_by: int | None
    recorded_at: dt.datetime
    recorded_by: ActorView


class EntryReceipt(EntryView, frozen=True):
    position: int


class PaymentView(EntryReceipt, frozen=True):
    """`payment` is its entry number, and `still_owed` the member's balance at `position`."""

    payment: int
    still_owed: int


class PaymentList(View, frozen=True):
    payments: list[PaymentView]
    next: int | None
    position: int


class KasLine(EntryView, frozen=True):
    cash_balance: int
    bank_balance: int


class Purses(View, frozen=True):
    cash: int
    bank: int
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
    next: int | None
    position: int


def purses_view(cash: int, bank: int) -> Purses:
    return Purses(cash, bank, cash + bank)


def entry_view(
    season: Season, record: Recorded[e.AnyMoneyEvent], reversals: dict[int, int], localizer: Localizer
) -> EntryView:
    event, posted = record.data, kas.posting(season, record.data)
    member = event.member if isinstance(event, e.MemberEntry | e.EntryReversed) else None
    count = event if isinstance(event, e.CashCounted) else None
    original = season.entries[event.reverses].data if isinstance(event, e.EntryReversed) else event
    owed = sum(posted.owed.values())
    return EntryView(
        entry=event.entry,
        date=event.date,
        kind=posted.heading,
        description=localizer.say(_description(event, posted.heading)),
        member=member,
        name=localizer.name(member) if member else None,
        amount=abs(posted.cash + posted.bank or posted.cash or owed),
        method=original.method if isinstance(original, e.PaidEntry) else None,
        cash=posted.cash,
        bank=posted.bank,
        owed=owed,
        expected=count.expected if count else None,
        counted=count.counted if count else None,
        note=None if isinstance(event, e.KasOpened | e.Carried) else localizer.text(event.note),
        reverses=event.reverses if isinstance(event, e.EntryReversed) else None,
        reversed_by=reversals.get(event.entry),
        recorded_at=record.recorded_at,
        recorded_by=localizer.actor(record.actor),
    )


def entry_receipt(season: Season, number: int, position: int, localizer: Localizer) -> EntryReceipt:
    return EntryReceipt(
        **asdict(entry_view(season, season.entry(number), kas.reversals(season), localizer)), position=position
    )


def payment_views(season: Season, numbers: list[int], position: int, localizer: Localizer) -> list[PaymentView]:
    accounts, reversals = kas.accounts(season), kas.reversals(season)
    return [
        PaymentView(
            **asdict(entry_view(season, record, reversals, localizer)),
            position=position,
            payment=record.data.entry,
            still_owed=accounts[record.data.member].owed,
        )
        for record in map(season.entries.__getitem__, numbers)
        if isinstance(record.data, e.PaymentRecorded)
    ]


def kas_lines(
    season: Season, since: dt.date, through: dt.date, localizer: Localizer
) -> tuple[Purses, list[KasLine], Purses]:
    """The balance before the period, its entries, and the balance after it."""
    reversals, lines = kas.reversals(season), []
    balance: Counter[str] = Counter()
    opening = purses_view(0, 0)
    for record in in_date_order(season):
        if record.data.date > through:
            break
        view = entry_view(season, record, reversals, localizer)
        balance.update(cash=view.cash, bank=view.bank)
        if view.date < since:
            opening = purses_view(balance["cash"], balance["bank"])
        elif view.kind != "waiver":
            lines.append(KasLine(**asdict(view), cash_balance=balance["cash"], bank_balance=balance["bank"]))
    return opening, lines, purses_view(balance["cash"], balance["bank"])


def in_date_order(season: Season) -> list[Recorded[e.AnyMoneyEvent]]:
    return sorted(season.entries.values(), key=lambda record: (record.data.date, record.data.entry))


def _description(event: e.MoneyEvent, heading: kas.Heading) -> Message:
    match event:
        case e.EntryReversed():
            return say("Reversal of entry {entry} ({what})", entry=event.reverses, what=HEADINGS[heading])
        case e.MoneyMoved():
            return say("Cash taken to the bank") if event.to == "bank" else say("Cash drawn from the bank")
        case e.CarriedIn():
            return say("Carried over from {season}", season=event.season)
        case e.CarriedOut():
            return say("Carried over to {season}", season=event.season)
        case e.CashCounted():
            return say(
                "Cash count: {counted} counted, {expected} expected",
                counted=Money(event.counted),
                expected=Money(event.expected),
            )
    return HEADINGS[heading]
