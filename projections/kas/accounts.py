"""Who owes the kassier what, for the season and for one day."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from domain.core.fields import about
from domain.core.glossary import METHOD, Amount, Boompje, Cents, Dames, Date, Member, Name, Owed, Position, Round, Table
from domain.kas import book
from domain.kas.book import Account
from domain.kas.entries import CarriedOut, Method, PaymentRecorded
from domain.season.state import Season
from projections.core.localizer import Localizer, name_order
from projections.core.views import View


class AccountView(View, frozen=True):
    """owed = carried_in + charged + fees − paid + refunded − waived − carried_out. Below zero it is credit.

    `charged` is for dames, and `fees` are all other charges.
    """

    member: Member
    name: Name | None
    dames: Dames
    charged: Annotated[int, about("What the dames cost, in cents.")]
    paid: Cents
    refunded: Cents
    waived: Cents
    carried_in: Annotated[int, about("From the season before, in cents.")]
    carried_out: Annotated[int, about("To the next season, in cents.")]
    owed: Owed
    fees: Annotated[int, about("All charges other than dames, in cents.")]

    @property
    def all_charged(self) -> int:
        return self.charged + self.fees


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
        return sum(one.owed for one in self.accounts if one.owed > 0)


class DayPayment(View, frozen=True):
    entry: int
    amount: Amount
    method: Annotated[Method, METHOD]


class QueueRow(View, frozen=True):
    """owed = before + today − settled. `payments` are those of this day that were not reversed.

    `today` has the day's dames and its `fees`. `carried` is what went to a later season unpaid.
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

    What was carried over into the season `carried_to` is collected there, and counts as settled here.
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


def dames_view(season: Season, through: dt.date, position: int, localizer: Localizer) -> DamesView:
    """Everyone who has played has an account, also with nothing on it."""
    players = {member for one in season.league_boompjes(through) for member in one.players}
    accounts = dict.fromkeys(players, Account()) | book.accounts(season, through)
    rows = [
        AccountView(
            member=member,
            name=localizer.name(member),
            dames=account.dames,
            charged=account.charged,
            paid=-account.posted["payment"],
            refunded=account.posted["refund"],
            waived=-account.posted["waiver"],
            carried_in=account.posted["carried_in"],
            carried_out=-account.posted["carried_out"],
            owed=account.owed,
            fees=account.posted["fee"],
        )
        for member, account in sorted(accounts.items())
    ]
    sums = {name: sum(getattr(row, name) for row in rows) for name in AccountView.__struct_fields__[2:]}
    return DamesView(rows, **sums, dame_cents=season.rules.dame_cents, position=position)


def collection_list(season: Season, date: dt.date, position: int, localizer: Localizer) -> CollectionList:
    rows = sorted(_queue(season, date, localizer), key=lambda row: (name_order(localizer.who(row.member)), row.member))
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
    carried_to = book.carried_with(season, CarriedOut)
    return CollectionList(date, rows, missing, to_collect, cash + transfer, cash, transfer, carried_to, position)


@dataclass
class _Tab:
    """One member's account, split around one day. All but `dames` are cents."""

    dames: int = 0
    fees: int = 0
    before: int = 0
    later: int = 0
    settled: int = 0
    carried_out: int = 0
    payments: list[DayPayment] = field(default_factory=list)

    def left_of(self, debt: int) -> int:
        """What went to the debts of later days is no credit."""
        left = debt - self.settled
        return left if left >= 0 else min(0, left + self.later)


def _queue(season: Season, date: dt.date, localizer: Localizer) -> Iterator[QueueRow]:
    """Money of a later date counts too, oldest debt first: a list that is opened again asks nobody twice."""
    for member, tab in _tabs(season, date).items():
        today = tab.dames * season.rules.dame_cents + tab.fees
        debt = tab.before + today
        left = tab.left_of(debt)
        carried = tab.left_of(debt + tab.carried_out) - left
        if tab.dames or today or tab.before or left or tab.payments:
            name = localizer.name(member)
            yield QueueRow(
                member, name, tab.dames, today, tab.before, debt - left, left, tab.payments, tab.fees, carried
            )


def _tabs(season: Season, date: dt.date) -> dict[int, _Tab]:
    tabs: dict[int, _Tab] = defaultdict(_Tab)
    for day, member, dames in book.dames_owed(season):
        if day == date:
            tabs[member].dames += dames
        elif day < date:
            tabs[member].before += dames * season.rules.dame_cents
        else:
            tabs[member].later += dames * season.rules.dame_cents
    for event in book.in_force(season):
        posted = event.posting(season)
        for member, amount in posted.owed.items():
            tab = tabs[member]
            tab.carried_out -= amount if posted.heading == "carried_out" else 0
            if event.date < date or posted.heading == "carried_in":
                tab.before += amount
            elif posted.heading != "fee":
                tab.settled -= amount
            elif event.date == date:
                tab.fees += amount
            else:
                tab.later += amount
        if isinstance(event, PaymentRecorded) and event.date == date:
            tabs[event.member].payments.append(DayPayment(event.entry, event.amount, event.method))
    return tabs
