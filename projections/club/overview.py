"""What one member wants to know of a season, beside their own boompjes."""

import datetime as dt
from fractions import Fraction
from typing import Annotated

from domain.core.fields import about
from domain.core.glossary import Boompje, Date, Email, Member, Name, Position, Round, Table
from domain.season.state import Season
from projections.bank.transfers import TransferView
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.points import shown
from projections.season.standings.table import StandingRow


class Gap(View, frozen=True):
    """How far a member is from the nearest in another place, in what the season is ranked by."""

    member: Member
    name: Name | None
    place: int
    by: float
    by_exact: str


class Seating(View, frozen=True):
    """Where a member sits. `boompje` and `table` are null if they sit this round out, and `round` in a tiebreak."""

    date: Date
    round: Round | None
    boompje: Boompje | None
    table: Table | None
    players: tuple[int, ...]
    names: list[str | None]
    season: Annotated[str, about("The season or side event that this is in.", "2026-2027")]


class SeasonBalance(View, frozen=True):
    season: str
    owed: int


class Overview(View, frozen=True):
    """`place` is the rank, or the final place once there is one. `behind` is null for the leader.

    `owed` is the member's one account with the club, and below zero for a credit. `other_seasons` is always empty.
    """

    member: Member
    name: Name | None
    place: int | None
    behind: Gap | None
    ahead: Gap | None
    level_with: list[int]  # the others in the same place
    next_day: dt.date | None
    seating: Annotated[
        Seating | None,
        about("Today's table, also if it is in a side event."),
    ]
    owed: int
    transfer: TransferView
    other_seasons: list[SeasonBalance]
    position: Position
    email: Email


def standing_of(rows: list[StandingRow], member: int) -> tuple[int | None, Gap | None, Gap | None, list[int]]:
    """The member's place, the gaps to the place above and the place below, and who shares it."""
    placed = sorted(((row.place, row) for row in rows if row.place is not None), key=lambda one: one[0])
    place, own = next(((place, row) for place, row in placed if row.member == member), (0, None))
    if own is None:
        return None, None, None, []
    above = next((_gap(own, *other) for other in reversed(placed) if other[0] < place), None)
    below = next((_gap(own, *other) for other in placed if other[0] > place), None)
    return place, above, below, [row.member for other, row in placed if other == place and row is not own]


def next_play_date(season: Season, today: dt.date) -> dt.date | None:
    to_come = (date for date, day in season.days.items() if date >= today and not day.closed_at)
    return None if season.finished else min(to_come, default=None)


def seating(season: Season, member: int, today: dt.date, localizer: Localizer) -> Seating | None:
    """In the member's latest round of the day in hand, until that day is closed."""
    boompjes = [one for one in season.boompjes.values() if not one.void]
    # Play can run past midnight, but a day that nobody closed is over once the next one has come.
    date = today if next_play_date(season, today) == today else max((one.date for one in boompjes), default=today)
    own = [one for one in boompjes if one.date == date and member in one.players and not season.is_closed(one)]
    last = max(own, key=lambda one: (bool(one.tiebreak), one.round, one.number), default=None)
    under_way = date in season.days and not season.days[date].closed_at and not season.finished
    rounds = season.rounds_of(date) if under_way else []
    if (
        rounds
        and member in rounds[-1].drawn_out
        and (last is None or (not last.tiebreak and last.round < rounds[-1].number))
    ):
        return Seating(date, rounds[-1].number, None, None, (), [], season.id)
    if last is None:
        return None
    round = None if last.tiebreak else last.round
    return Seating(
        date, round, last.number, last.table, last.players, list(map(localizer.name, last.players)), season.id
    )


def _gap(own: StandingRow, place: int, other: StandingRow) -> Gap:
    return Gap(other.member, other.name, place, *shown(abs(Fraction(other.value_exact) - Fraction(own.value_exact))))
