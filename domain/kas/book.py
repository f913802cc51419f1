"""What each member owes and what the kas holds, in cents."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from domain.core.facts import Recorded
from domain.kas.entries import (
    AnyMoneyEvent,
    Carried,
    CarriedIn,
    CashCounted,
    EntryReversed,
    Heading,
    KasOpened,
    MoneyEvent,
    Posting,
)
from domain.season.state import Season

OPENINGS = ("opening", "carried_in")
CARRIES = ("carried_in", "carried_out")

# A kas is taken over in the summer, and its last bills come in the autumn.
SEASON_MARGIN = dt.timedelta(days=122)
_ABOUT_A_YEAR = dt.timedelta(days=300)


class Linked(NamedTuple):
    """The seasons that share one cash box with this one through carry-overs, the nearest first.

    An earlier one with nothing left in it may be left out.
    """

    earlier: Sequence[Season] = ()
    later: Sequence[Season] = ()


UNLINKED = Linked()


def postings(season: Season, through: dt.date = dt.date.max) -> Iterator[Posting]:
    return (event.posting(season) for event in season.money() if event.date <= through)


def dames_owed(season: Season) -> Iterator[tuple[dt.date, int, int]]:
    """The day, the member and the count, for all dames on the sheets."""
    for boompje in season.boompjes.values():
        for member, dames in boompje.dames_owed.items():
            yield boompje.date, member, dames
    for result in season.results.values():
        if result.dames and not result.void:
            yield result.date, result.member, result.dames


@dataclass
class Account:
    dames: int = 0
    charged: int = 0
    posted: Counter[Heading] = field(default_factory=Counter)

    @property
    def owed(self) -> int:
        return self.charged + self.posted.total()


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


def owed_by(season: Season, member: int) -> int:
    """One member's balance, without working out the others'."""
    dames = sum(season.boompjes[number].dames_owed.get(member, 0) for number in boompjes_of(season, member))
    dames += sum(one.dames for one in season.results.values() if one.member == member and not one.void)
    return dames * season.rules.dame_cents + sum(
        one.data.posting(season).owed[member] for one in entries_of(season, member)
    )


def boompjes_of(season: Season, member: int) -> set[int]:
    """Those in which the member has, or once had, a seat, and those of any tiebreak."""
    tiebreaks = (table.boompje for stage in season.stages for table in stage.tables)
    return {*season.seated.get(member, ()), *tiebreaks}


def entries_of(season: Season, member: int) -> Iterator[Recorded[AnyMoneyEvent]]:
    for record in season.entries.values():
        if getattr(record.data, "member", None) in (member, None) and member in record.data.posting(season).owed:
            yield record


def purses(season: Season, through: dt.date = dt.date.max) -> tuple[int, int]:
    """Cash, and bank."""
    posted = list(postings(season, through))
    return sum(one.cash for one in posted), sum(one.bank for one in posted)


def reversals(season: Season) -> dict[int, int]:
    """For each reversed entry, the entry that reversed it."""
    return {event.reverses: event.entry for event in season.money() if isinstance(event, EntryReversed)}


def in_force(season: Season) -> list[AnyMoneyEvent]:
    """The entries without the reversals and what they reversed."""
    reversed_entries = reversals(season)
    return [one for one in season.money() if one.entry not in reversed_entries and not isinstance(one, EntryReversed)]


def opening(season: Season) -> KasOpened | CarriedIn | None:
    return next((one for one in in_force(season) if isinstance(one, KasOpened | CarriedIn)), None)


def counts(season: Season) -> list[CashCounted]:
    return sorted((one for one in in_force(season) if isinstance(one, CashCounted)), key=book_order)


def book_order(event: MoneyEvent) -> tuple[dt.date, int]:
    return event.date, event.entry


def carries(season: Season, direction: type[Carried]) -> list[Carried]:
    """The carry-over, and the differences that followed it."""
    return [one for one in in_force(season) if isinstance(one, direction)]


def carried_with(season: Season, direction: type[Carried]) -> str | None:
    """The season that this one was carried into, or out of."""
    return next((event.season for event in carries(season, direction)), None)


def is_stray(season: Season, date: dt.date, booked_on: dt.date) -> bool:
    """Whether an entry's year looks mistyped."""
    outside = max(season.first_date - date, date - season.last_date)
    return outside > SEASON_MARGIN or (outside > dt.timedelta() and abs(date - booked_on) > _ABOUT_A_YEAR)


def remainder(season: Season) -> Posting:
    """All that there is to carry over. After a carry-over, only a late change leaves any."""
    owed = {member: account.owed for member, account in accounts(season).items() if account.owed}
    return Posting("carried_in", *purses(season), owed)


class Expected(NamedTuple):
    by_date: int
    booked_ahead: int  # in the book by the day of the count, but dated after it

    @property
    def in_all(self) -> int:
        return self.by_date + self.booked_ahead

    def nearest(self, counted: int) -> int:
        """Money that was booked ahead may be in the box already or not yet. Either way it is no difference."""
        return min(self.in_all, self.by_date, key=lambda expected: abs(counted - expected))


def expected_cash(season: Season, linked: Linked, date: dt.date, zone: dt.tzinfo | None) -> Expected:
    """There is one box, whichever season's book holds its money, so the date of a carry-over does not matter."""
    by_date, ahead = sum(purses(one)[0] for one in linked.earlier), 0
    for book in (season, *linked.later):
        for record in book.entries.values():
            posted = record.data.posting(book)
            if posted.heading in OPENINGS:
                by_date += posted.cash if book is season else 0
            elif posted.heading != "carried_out":
                if record.data.date <= date:
                    by_date += posted.cash
                elif record.recorded_at.astimezone(zone).date() <= date:
                    ahead += posted.cash
    return Expected(by_date, ahead)
