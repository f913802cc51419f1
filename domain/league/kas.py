"""What each member owes and what the kas holds, in cents."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, assert_never

from domain.league.events import money as e
from domain.league.season import Season

Heading = Literal[
    "payment", "refund", "waiver", "opening", "income", "expense", "move", "count", "carried_in", "carried_out"
]


class Posting(NamedTuple):
    """What one entry does. A reversal is posted under its original's heading, with the signs turned."""

    heading: Heading
    cash: int = 0
    bank: int = 0
    owed: Mapping[int, int] = {}


@dataclass
class Account:
    dames: int = 0
    charged: int = 0
    posted: Counter[Heading] = field(default_factory=Counter)

    @property
    def owed(self) -> int:
        return self.charged + self.posted.total()


def posting(season: Season, event: e.AnyMoneyEvent) -> Posting:
    match event:
        case e.PaymentRecorded():
            return Posting("payment", *_into(event.method, event.amount), {event.member: -event.amount})
        case e.RefundRecorded():
            return Posting("refund", *_into(event.method, -event.amount), {event.member: event.amount})
        case e.DebtWaived():
            return Posting("waiver", owed={event.member: -event.amount})
        case e.KasOpened():
            return Posting("opening", event.cash, event.bank)
        case e.IncomeRecorded():
            return Posting("income", *_into(event.method, event.amount))
        case e.ExpenseRecorded():
            return Posting("expense", *_into(event.method, -event.amount))
        case e.MoneyMoved():
            to_bank = event.amount if event.to == "bank" else -event.amount
            return Posting("move", -to_bank, to_bank)
        case e.CashCounted():
            return Posting("count", event.counted - event.expected)
        case e.Carried():
            carried = Posting("carried_in", event.cash, event.bank, {one.member: one.owed for one in event.balances})
            return carried if isinstance(event, e.CarriedIn) else _turned(carried)._replace(heading="carried_out")
        case e.EntryReversed():
            return _turned(posting(season, season.entries[event.reverses].data))
        case _:
            assert_never(event)


def postings(season: Season, through: dt.date = dt.date.max) -> Iterator[Posting]:
    return (posting(season, event) for event in season.money() if event.date <= through)


def dames_owed(season: Season) -> Iterator[tuple[dt.date, int, int]]:
    """The day, the member and the count, for all dames on the sheets: the only source of charges."""
    for boompje in season.boompjes.values():
        for member, dames in boompje.dames_owed.items():
            yield boompje.date, member, dames
    for result in season.results.values():
        if result.dames and not result.void:
            yield result.date, result.member, result.dames


def accounts(season: Season, through: dt.date = dt.date.max) -> dict[int, Account]:
    by_member: dict[int, Account] = defaultdict(Account)
    for date, member, dames in dames_owed(season):
        if date <= through:
            by_member[member].dames += dames
            by_member[member].charged += dames * season.rules.dame_cents
    for one in postings(season, through):
        for member, amount in one.owed.items():
            by_member[member].posted[one.heading] += amount
    return dict(sorted(by_member.items()))


def purses(season: Season, through: dt.date = dt.date.max) -> tuple[int, int]:
    """Cash, and bank."""
    posted = list(postings(season, through))
    return sum(one.cash for one in posted), sum(one.bank for one in posted)


def reversals(season: Season) -> dict[int, int]:
    """For each reversed entry, the entry that reversed it."""
    return {event.reverses: event.entry for event in season.money() if isinstance(event, e.EntryReversed)}


def is_opened(season: Season) -> bool:
    reversed_entries = reversals(season)
    return any(
        isinstance(one, e.KasOpened | e.CarriedIn) and one.entry not in reversed_entries for one in season.money()
    )


def carried_with(season: Season, direction: type[e.Carried]) -> str | None:
    """The season that this one was carried into, or out of."""
    return next((event.season for event in season.money() if isinstance(event, direction)), None)


def remainder(season: Season) -> Posting:
    """All that there is to carry over. After a carry-over, only a late change leaves any."""
    owed = {member: account.owed for member, account in accounts(season).items() if account.owed}
    return Posting("carried_in", *purses(season), owed)


def _into(method: e.Method, amount: int) -> tuple[int, int]:
    return (amount, 0) if method == "cash" else (0, amount)


def _turned(one: Posting) -> Posting:
    return Posting(one.heading, -one.cash, -one.bank, {member: -amount for member, amount in one.owed.items()})
