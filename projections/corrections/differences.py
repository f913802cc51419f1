"""What differs between two moments of a season: the answer to a correction."""

from collections import Counter
from collections.abc import Iterable, Mapping

from domain.core.glossary import Correction, Date, Played, Points, PointsExact, Position, Rank, Round
from domain.kas.ledger import ledger_of
from domain.season.boompje import Boompje, Status
from domain.season.standings.championship import Championship, championship
from domain.season.standings.ranking import Standing
from domain.season.state import Season
from projections.core.changes import Change, MemberChange, change, member_changes
from projections.core.localizer import Localizer
from projections.core.views import View, Warnings, WarningView
from projections.season.points import shown
from projections.season.rules.view import Rules, rules_view
from projections.season.sheets.boompje import (
    LineView,
    SeatView,
    TotalsView,
    line_view,
    seat_views,
    totals_view,
    uncounted_seats,
    warning_views,
)
from projections.season.standings.players import ResultView, result_view
from projections.season.title import Prizes, prizes


class SheetState(View, frozen=True):
    """`lines` holds only the lines that differ."""

    status: Status
    superseded: bool
    seats: list[SeatView]
    lines: list[LineView]
    totals: TotalsView | None


class BoompjeChange(View, frozen=True):
    number: int
    date: Date
    before: SheetState | None
    after: SheetState | None


class StandingState(View, frozen=True):
    rank: Rank | None
    points: Points
    points_exact: PointsExact
    played: Played
    counted: int
    dames: int
    value: float
    value_exact: str


class AccountState(View, frozen=True):
    """`dames` and `charged` are this season's, and `owed` is the member's whole account. `carried_out` is always 0."""

    dames: int
    charged: int
    owed: int
    carried_out: int


class DrawOutChange(View, frozen=True):
    date: Date
    round: Round
    before: list[int]
    after: list[int]


class ResultChange(View, frozen=True):
    before: ResultView | None
    after: ResultView | None


class SeasonChanges(View, frozen=True):
    boompjes: list[BoompjeChange]
    standings: list[MemberChange[StandingState]]
    dames: list[MemberChange[AccountState]]
    championship: Change[Prizes] | None
    draw_outs: list[DrawOutChange]
    results: list[ResultChange]
    rules: Change[Rules] | None


class Difference(View, frozen=True):
    """`correction` is the number that undoes it.

    `warnings` are those now on the boompjes that changed.
    """

    correction: Correction | None
    changes: SeasonChanges
    warnings: Warnings
    since: int
    position: Position


class _Moment:
    def __init__(self, season: Season) -> None:
        self.season = season
        self.title: Championship = championship(season)
        self.uncounted = uncounted_seats(season, season.seated)
        self.superseded = set(self.title.superseded(season))

    def accounts(self, elsewhere: Mapping[int, int]) -> dict[int, AccountState]:
        ledger, dames = ledger_of(self.season), Counter[int]()
        for day in ledger.dames:
            dames[day.member] += day.count
        price = self.season.rules.dame_cents
        return {
            member: AccountState(dames[member], dames[member] * price, owed + elsewhere.get(member, 0), 0)
            for member, owed in sorted(ledger.owed.items())
        }

    def sheet(self, boompje: Boompje, other: "_Moment", localizer: Localizer) -> SheetState:
        counterpart = other.season.boompjes.get(boompje.number)
        unchanged = [line_view(counterpart, row, localizer) for row in counterpart.rows] if counterpart else []
        lines = [line for row in boompje.rows if (line := line_view(boompje, row, localizer)) not in unchanged]
        seats = seat_views(boompje, self.uncounted, localizer)
        return SheetState(
            boompje.status, boompje.number in self.superseded, seats, lines, totals_view(boompje, localizer)
        )


def standing_states(rows: Iterable[Standing]) -> dict[int, StandingState]:
    return {
        row.member: StandingState(
            row.official_rank, *shown(row.points), row.played, row.counted, row.dames, *shown(row.value)
        )
        for row in rows
    }


def difference(
    before: Season, after: Season, localizer: Localizer, elsewhere: Mapping[int, int] = {}
) -> tuple[SeasonChanges, list[WarningView]]:
    """`elsewhere` is what the club's other seasons add to each member's account."""
    then, now = _Moment(before), _Moment(after)
    boompjes, warnings = [], []
    for number in _touched(then, now):
        old, new = before.boompjes.get(number), after.boompjes.get(number)
        states = then.sheet(old, now, localizer) if old else None, now.sheet(new, then, localizer) if new else None
        if states[0] != states[1]:
            boompjes.append(BoompjeChange(number, (new or before.boompjes[number]).date, *states))
        if new and (states[0] != states[1] or (old and old.cautions != new.cautions)):
            warnings += warning_views(new, number in now.superseded, localizer)
    changes = SeasonChanges(
        boompjes,
        member_changes(standing_states(then.title.standings), standing_states(now.title.standings), localizer),
        member_changes(then.accounts(elsewhere), now.accounts(elsewhere), localizer),
        change(prizes(then.title), prizes(now.title)),
        _draw_outs(before, after),
        _results(before, after, localizer),
        change(rules_view(before.rules), rules_view(after.rules)),
    )
    return changes, warnings


def _touched(then: _Moment, now: _Moment) -> list[int]:
    old, new = then.season.boompjes, now.season.boompjes
    numbers = {number for number in old.keys() | new.keys() if old.get(number) != new.get(number)}
    numbers |= {number for number, _ in then.uncounted ^ now.uncounted if number}
    return sorted(numbers | (then.superseded ^ now.superseded))


def _draw_outs(before: Season, after: Season) -> list[DrawOutChange]:
    old, new = ({when: sorted(round.drawn_out) for when, round in one.rounds.items()} for one in (before, after))
    changes = (DrawOutChange(*when, old.get(when, []), new.get(when, [])) for when in sorted(old.keys() | new.keys()))
    return [one for one in changes if one.before != one.after]


def _results(before: Season, after: Season, localizer: Localizer) -> list[ResultChange]:
    pairs = ((before.results.get(number), after.results.get(number)) for number in {**after.results, **before.results})
    return [
        ResultChange(result_view(old, localizer) if old else None, result_view(new, localizer) if new else None)
        for old, new in pairs
        if old != new
    ]
