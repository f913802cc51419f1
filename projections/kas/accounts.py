"""Who owes the kassier what, for the season and for one day."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from domain.core.fields import about
from domain.core.glossary import METHOD, Amount, Boompje, Cents, Dames, Date, Member, Name, Owed, Position, Round, Table
from domain.kas.book import Book
from domain.kas.entries import Method
from domain.kas.windows import Period
from projections.core.localizer import Localizer, name_order
from projections.core.views import View
from projections.kas.reader import BookReader


class AccountView(View, frozen=True):
    """owed = carried_in + charged + fees − paid + refunded − waived. Below zero it is credit.

    `charged` is for dames, and `fees` are all other charges.
    """

    member: Member
    name: Name | None
    dames: Dames
    charged: Annotated[int, about("What the dames cost, in cents.")]
    paid: Cents
    refunded: Cents
    waived: Cents
    carried_in: Annotated[int, about("What was owed before the period, in cents.")]
    carried_out: Annotated[int, about("Always 0: a debt stays in the club's one book.")]
    owed: Owed
    fees: Annotated[int, about("All charges other than dames, in cents.")]

    @property
    def to_collect(self) -> int:
        return max(self.owed, 0)


class DamesView(View, frozen=True):
    accounts: list[AccountView]
    dames: int
    charged: int
    paid: Cents
    refunded: Cents
    waived: Cents
    carried_in: int
    carried_out: int
    owed: Owed
    fees: int
    dame_cents: Annotated[int, about("What a caught dame costs.")]
    position: Position

    @property
    def to_collect(self) -> int:
        """One member's credit does not lessen another's debt."""
        return sum(one.to_collect for one in self.accounts)


class DayPayment(View, frozen=True):
    entry: int
    amount: Amount
    method: Annotated[Method, METHOD]
    season: Annotated[str, about("The season that it was filed under.")]


class QueueRow(View, frozen=True):
    """owed = before + today − settled. `payments` are those of this day that were not reversed.

    `today` has the day's dames and its `fees`. `carried` is always 0.
    """

    member: Member
    name: Name | None
    dames: int
    today: int
    before: int
    settled: int
    owed: Owed
    payments: list[DayPayment]
    fees: int
    carried: int

    @property
    def for_dames(self) -> int:
        return self.today - self.fees


class MissingSheet(View, frozen=True):
    boompje: Boompje
    date: Date
    round: Round
    table: Table
    players: tuple[int, ...]
    names: list[str | None]
    noted_dames: tuple[int, ...] | None


class CollectionList(View, frozen=True):
    """`missing_sheets` has those of earlier days too. `received` is the sum of the rows' payments.

    It is of the club's one book, so `carried_to` is always null.
    """

    date: Date
    members: list[QueueRow]
    missing_sheets: list[MissingSheet]
    to_collect: int
    received: int
    received_cash: int
    received_transfer: int
    carried_to: str | None
    position: Position


def dames_view(reader: BookReader, period: Period) -> DamesView:
    """Everyone who has played in this season has an account, also with nothing on it."""
    book, season = reader.book, reader.season
    before = book.owed_before(period.since)
    dames: Counter[int] = Counter()
    added: dict[int, Counter[str]] = defaultdict(Counter)
    for day in book.dames_in(period):
        dames[day.member] += day.count
        added[day.member]["dames"] += day.cents
    for entry in book.entries_in(period):
        if entry.member:
            added[entry.member][entry.heading] += entry.owed
    players = {member for one in season.league_boompjes() if period.has(one.date) for member in one.players}
    rows = [
        AccountView(
            member=member,
            name=reader.localizer.name(member),
            dames=dames[member],
            charged=added[member]["dames"],
            paid=-added[member]["payment"],
            refunded=added[member]["refund"],
            waived=-added[member]["waiver"],
            carried_in=before.get(member, 0),
            carried_out=0,
            owed=before.get(member, 0) + added[member].total(),
            fees=added[member]["fee"],
        )
        for member in sorted({*players, *before, *added})
    ]
    sums = {name: sum(getattr(row, name) for row in rows) for name in AccountView.__struct_fields__[2:]}
    return DamesView(rows, **sums, dame_cents=season.rules.dame_cents, position=reader.position)


def collection_list(reader: BookReader, date: dt.date) -> CollectionList:
    season, localizer = reader.season, reader.localizer
    rows = sorted(
        _queue(reader.book, date, localizer), key=lambda row: (name_order(localizer.who(row.member)), row.member)
    )
    missing = [
        MissingSheet(
            one.number,
            one.date,
            one.round,
            one.table,
            one.players,
            list(map(localizer.name, one.players)),
            one.noted_dames,
        )
        for one in season.league_boompjes(date)
        if one.status == "open"
    ]
    to_collect = sum(max(row.owed, 0) for row in rows)
    payments = [payment for row in rows for payment in row.payments]
    cash, transfer = (sum(one.amount for one in payments if one.method == method) for method in ("cash", "transfer"))
    return CollectionList(date, rows, missing, to_collect, cash + transfer, cash, transfer, None, reader.position)


@dataclass
class _Tab:
    """One member's account, split around one day. All but `dames` are cents."""

    dames: int = 0
    fees: int = 0
    before: int = 0
    later: int = 0
    settled: int = 0
    for_dames: int = 0
    payments: list[DayPayment] = field(default_factory=list)

    def left_of(self, debt: int) -> int:
        """What went to the debts of later days is no credit."""
        left = debt - self.settled
        return left if left >= 0 else min(0, left + self.later)


def _queue(book: Book, date: dt.date, localizer: Localizer) -> Iterator[QueueRow]:
    """Money of a later date counts too, oldest debt first: a list that is opened again asks nobody twice."""
    for member, tab in _tabs(book, date).items():
        today = tab.for_dames + tab.fees
        debt = tab.before + today
        left = tab.left_of(debt)
        if tab.dames or today or tab.before or left or tab.payments:
            name = localizer.name(member)
            yield QueueRow(member, name, tab.dames, today, tab.before, debt - left, left, tab.payments, tab.fees, 0)


def _tabs(book: Book, date: dt.date) -> dict[int, _Tab]:
    """What is not of this day or a later one is from before. A reversed entry is left out, with its reversal."""
    tabs: dict[int, _Tab] = defaultdict(_Tab)
    for day in book.dames_in(Period(date)):
        tab = tabs[day.member]
        if day.date == date:
            tab.dames, tab.for_dames = tab.dames + day.count, tab.for_dames + day.cents
        else:
            tab.later += day.cents
    for entry in book.entries_in(Period(date)):
        if not (entry.member and entry.in_force):
            continue
        tab = tabs[entry.member]
        if entry.heading != "fee":
            tab.settled -= entry.owed
        elif entry.date == date:
            tab.fees += entry.owed
        else:
            tab.later += entry.owed
        if entry.heading == "payment" and entry.date == date:
            address = book.address(entry.season, entry.number)
            tab.payments.append(DayPayment(address, -entry.owed, "cash" if entry.cash else "transfer", entry.season))
    for member, owed in book.owed.items():
        tab = tabs[member]
        tab.before = owed - tab.for_dames - tab.fees - tab.later + tab.settled
    return tabs
