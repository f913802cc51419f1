"""What one member wants to know of a season, beside their own boompjes."""

import datetime as dt
from fractions import Fraction

from domain.league.season import Season
from projections.league.points import shown
from projections.league.standings import StandingRow
from projections.league.transfers import TransferView
from projections.localizer import Localizer
from projections.views import View


class Gap(View, frozen=True):
    """How far a member is from the nearest on another rank, in what the season is ranked by."""

    member: int
    name: str | None
    rank: int
    by: float
    by_exact: str


class Seating(View, frozen=True):
    """Where a member sits. `boompje` and `table` are null if they sit this round out, and `round` in a tiebreak."""

    date: dt.date
    round: int | None
    boompje: int | None
    table: int | None
    players: tuple[int, ...]
    names: list[str | None]


class SeasonBalance(View, frozen=True):
    season: str
    owed: int


class Overview(View, frozen=True):
    """`behind` is null for the leader. `owed` is below zero for a credit, and leaves out `other_seasons`."""

    member: int
    name: str | None
    rank: int | None
    behind: Gap | None
    ahead: Gap | None
    next_day: dt.date | None
    seating: Seating | None
    owed: int
    transfer: TransferView
    other_seasons: list[SeasonBalance]
    position: int


def standing_of(rows: list[StandingRow], member: int) -> tuple[int | None, Gap | None, Gap | None]:
    """The member's rank, and the gaps to the rank above and the rank below."""
    ranked = [(row.rank, row) for row in rows if row.rank is not None]
    rank, own = next(((rank, row) for rank, row in ranked if row.member == member), (0, None))
    if own is None:
        return None, None, None
    above = next((_gap(own, *other) for other in reversed(ranked) if other[0] < rank), None)
    below = next((_gap(own, *other) for other in ranked if other[0] > rank), None)
    return rank, above, below


def next_day(season: Season, today: dt.date) -> dt.date | None:
    to_come = (date for date, day in season.days.items() if date >= today and not day.closed_at)
    return None if season.finished else min(to_come, default=None)


def seating(season: Season, member: int, today: dt.date, localizer: Localizer) -> Seating | None:
    """In the member's latest round of the day in hand, until that day is closed."""
    boompjes = [one for one in season.boompjes.values() if not one.void]
    # Play can run past midnight, but a day that nobody closed is over once the next one has come.
    date = today if next_day(season, today) == today else max((one.date for one in boompjes), default=today)
    own = [one for one in boompjes if one.date == date and member in one.players and not season.is_closed(one)]
    last = max(own, key=lambda one: (one.round is None, one.round, one.number), default=None)
    under_way = date in season.days and not season.days[date].closed_at and not season.finished
    rounds = season.rounds_of(date) if under_way else []
    if rounds and member in rounds[-1].drawn_out and (last is None or 0 < (last.round or 0) < rounds[-1].number):
        return Seating(date, rounds[-1].number, None, None, (), [])
    if last is None:
        return None
    return Seating(date, last.round, last.number, last.table, last.players, list(map(localizer.name, last.players)))


def _gap(own: StandingRow, rank: int, other: StandingRow) -> Gap:
    return Gap(other.member, other.name, rank, *shown(abs(Fraction(other.points_exact) - Fraction(own.points_exact))))
