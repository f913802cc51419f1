"""Who owes the kassier what, for the season and for one day."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator

from domain.league import kas
from domain.league.events.money import CarriedIn, CarriedOut, Method, PaymentRecorded
from domain.league.season import Season
from projections.localizer import Localizer, name_order
from projections.views import View


class AccountView(View, frozen=True):
    """owed = carried_in + charged − paid + refunded − waived − carried_out. Below zero it is credit."""

    member: int
    name: str | None
    dames: int
    charged: int
    paid: int
    refunded: int
    waived: int
    carried_in: int
    carried_out: int
    owed: int


class DamesView(View, frozen=True):
    accounts: list[AccountView]
    dames: int
    charged: int
    paid: int
    refunded: int
    waived: int
    carried_in: int
    carried_out: int
    owed: int
    dame_cents: int
    position: int


class DayPayment(View, frozen=True):
    entry: int
    amount: int
    method: Method


class QueueRow(View, frozen=True):
    """owed = before + today − settled. `payments` are those of this day that were not reversed."""

    member: int
    name: str | None
    dames: int
    today: int
    before: int
    settled: int
    owed: int
    payments: list[DayPayment]


class MissingSheet(View, frozen=True):
    boompje: int
    date: dt.date
    round: int
    table: int
    players: tuple[int, ...]
    names: list[str | None]
    noted_dames: tuple[int, ...] | None


class CollectionList(View, frozen=True):
    """`missing_sheets` has those of earlier days too. `received` is the sum of the rows' payments.

    What was carried over into the season `carried_to` is collected there, and counts as settled here.
    """

    date: dt.date
    members: list[QueueRow]
    missing_sheets: list[MissingSheet]
    to_collect: int
    received: int
    carried_to: str | None
    position: int


def dames_view(season: Season, through: dt.date, position: int, localizer: Localizer) -> DamesView:
    """Everyone who has played has an account, also with nothing on it."""
    players = {member for one in season.league_boompjes(through) for member in one.players}
    accounts = dict.fromkeys(players, kas.Account()) | kas.accounts(season, through)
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
    received = sum(payment.amount for row in rows for payment in row.payments)
    return CollectionList(date, rows, missing, to_collect, received, kas.carried_with(season, CarriedOut), position)


def _queue(season: Season, date: dt.date, localizer: Localizer) -> Iterator[QueueRow]:
    """Money of a later date counts too, oldest debt first: a list that is opened again asks nobody twice."""
    price, reversals = season.rules.dame_cents, kas.reversals(season)
    before, today, later, settled = Counter[int](), Counter[int](), Counter[int](), Counter[int]()
    payments: dict[int, list[DayPayment]] = defaultdict(list)
    for day, member, dames in kas.dames_owed(season):
        if day == date:
            today[member] += dames
        else:
            (before if day < date else later)[member] += dames * price
    for event in season.money():
        owed = kas.posting(season, event).owed
        if event.date < date or isinstance(event, CarriedIn):
            before.update(owed)
        else:
            settled.subtract(owed)
        if isinstance(event, PaymentRecorded) and event.date == date and event.entry not in reversals:
            payments[event.member].append(DayPayment(event.entry, event.amount, event.method))
    for member in before.keys() | today.keys() | settled.keys():
        charged = today[member] * price
        left = before[member] + charged - settled[member]
        if left < 0:  # what went to the dames of later days is no credit
            left = min(0, left + later[member])
        if today[member] or before[member] or left or payments[member]:
            paid = before[member] + charged - left
            yield QueueRow(
                member, localizer.name(member), today[member], charged, before[member], paid, left, payments[member]
            )
