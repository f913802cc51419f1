import datetime as dt
from typing import NamedTuple
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from domain.facts import Recorded
from domain.league.boompje import Played
from domain.league.careers import Careers, careers, dames_caught
from domain.league.championship import TitleStatus, championship, championship_of
from domain.league.commands.days import bulletin_rows
from domain.league.counting import Career, by_day, points_of, score_of, value_of
from domain.league.draw_outs import turns_taken
from domain.league.events.days import BulletinPublished, BulletinRow
from domain.league.ranking import Standing, ranked
from domain.league.rules import Rulebook
from domain.league.season import Season
from domain.league.season_until import season_since, season_until
from projections.league.counting import CountingView, counting_view
from projections.league.points import shown
from projections.localizer import Localizer
from projections.views import View


class DayPoints(View, frozen=True, gc=False):
    date: dt.date
    points: float
    points_exact: str
    value: float
    value_exact: str


class RankedRow(View, frozen=True):
    """`value` is what it is ranked by. `rank` is null below the season's minimum of boompjes.

    `movement` is the places gained since the bulletin before, or null for someone who was not on it.
    """

    rank: int | None
    member: int
    name: str | None
    points: float
    points_exact: str
    played: int
    counted: int
    dames: int
    movement: int | None
    value: float
    value_exact: str

    @property
    def place(self) -> int | None:
        """The number to show in front of the name."""
        return self.rank


class StandingRow(RankedRow, frozen=True):
    """`per_day`, `places` (first to fourth, or fifth) and `score` are over the boompjes that count."""

    per_day: list[DayPoints]
    places: list[int]
    score: int
    left: int
    draw_outs: int
    final_place: int | None
    dropped_per_day: list[DayPoints]

    @property
    def place(self) -> int | None:
        return self.final_place or self.rank

    @property
    def value_by_day(self) -> dict[dt.date, float]:
        return {one.date: one.value for one in self.per_day}


class GuestRow(View, frozen=True):
    member: int
    name: str | None
    played: int
    dames: int


class StandingsView(View, frozen=True):
    standings: list[StandingRow]
    guests: list[GuestRow]
    days: list[dt.date]
    through: dt.date | None
    cap: int
    position: int
    hash: str
    since: dt.date | None
    counting: CountingView
    status: TitleStatus
    champions: list[int]

    @property
    def by_place(self) -> list[StandingRow]:
        """In the order to show them in: once the title is decided, the champion comes first."""
        return sorted(self.standings, key=lambda row: row.place or len(self.standings))


class BulletinSummary(View, frozen=True):
    """`published_position` and `hash` are those of the event that published it."""

    bulletin: int
    through: dt.date
    published_at: dt.datetime
    published_position: int
    hash: str


class BulletinView(BulletinSummary, frozen=True):
    """As it was published. Only the names can change, and two fields that are of today.

    `open_disputes` are those open now. `champions` are given on a bulletin of the last day, once the title is decided.
    """

    standings: list[RankedRow]
    missing_sheets: tuple[int, ...]
    open_disputes_then: tuple[int, ...]
    open_disputes: list[int]
    position: int
    counting: CountingView
    champions: list[int]


class BulletinList(View, frozen=True):
    bulletins: list[BulletinSummary]
    position: int


def standings_view(
    season: Season,
    through: dt.date | None,
    position: int,
    hash: str,
    localizer: Localizer,
    since: dt.date | None = None,
) -> StandingsView:
    if since:
        season = season_since(season, since)
    view = standings_of_careers(season, careers(season, through or dt.date.max), through, position, hash, localizer)
    return replace(view, since=since)


def standings_of_careers(
    season: Season, by_member: Careers, through: dt.date | None, position: int, hash: str, localizer: Localizer
) -> StandingsView:
    rules, last_day = season.rules, through or dt.date.max
    turns = turns_taken(season, last_day)
    caught = dames_caught(season, last_day)
    ranks_before = _ranks([record for record in season.bulletins if record.data.through <= last_day])
    places = 5 if rules.leftover == "five" or _has_table_of_five(season) else 4
    standings = ranked(season, by_member, caught)
    title = (
        championship_of(season_until(season, through) if through else season, standings) if season.finished else None
    )
    decided = title if title and title.status == "decided" else None
    rounds_to_come = _rounds_to_come(season) if rules.counting == "all" else None
    figures = {member: _figures(career) for member, career in by_member.items()}
    rows = []
    for row in standings:
        per_day, dropped_per_day, taken, score, _ = figures[row.member]
        used = len(per_day) if rules.count_by == "day" else row.counted
        rows.append(
            StandingRow(
                *_ranked(row, row.official_rank, ranks_before, localizer),
                per_day=list(per_day),
                places=list(taken[:places]),
                score=score,
                left=rules.cap - used if rounds_to_come is None else rounds_to_come,
                draw_outs=turns[row.member],
                final_place=decided.final_ranks.get(row.member) if decided else None,
                dropped_per_day=list(dropped_per_day),
            )
        )
    guests = sorted(season.guests & by_member.keys())
    return StandingsView(
        standings=rows,
        guests=[
            GuestRow(member, localizer.name(member), len(by_member[member].played), caught[member]) for member in guests
        ],
        days=sorted(set().union(*(one.days for one in figures.values()))),
        through=through,
        cap=rules.cap,
        position=position,
        hash=hash,
        since=None,
        counting=counting_view(season, rules, localizer),
        status=title.status if title else "running",
        champions=decided.champions if decided else [],
    )


def bulletin_summary(record: Recorded[BulletinPublished]) -> BulletinSummary:
    return BulletinSummary(record.data.bulletin, record.data.through, record.recorded_at, record.position, record.hash)


def bulletin_view(season: Season, number: int, position: int, localizer: Localizer) -> BulletinView:
    record = season.bulletins[number - 1]
    published = record.data
    ranks_before = _ranks([one for one in season.bulletins[: number - 1] if one.data.through <= published.through])
    rows = [RankedRow(*_ranked(row, row.rank, ranks_before, localizer)) for row in published.rows]
    is_last = season.finished and all(day <= published.through for day in season.days_played())
    # Today's title may stand over the rows only while they are still today's rows.
    title = championship(season) if is_last and published.rows == bulletin_rows(season, published.through) else None
    disputed = {n: season.boompjes[season.disputes[n].raised.data.boompje] for n in season.open_disputes()}
    return BulletinView(
        number,
        published.through,
        record.recorded_at,
        record.position,
        record.hash,
        rows,
        published.missing_sheets,
        published.open_disputes,
        [dispute for dispute, boompje in disputed.items() if boompje.date <= published.through],
        position,
        counting_view(season, _rules_at(season, record.position), localizer),
        title.champions if title and title.status == "decided" else [],
    )


def _ranks(bulletins: list[Recorded[BulletinPublished]]) -> dict[int, int]:
    """Those of the latest day, also when an earlier day's bulletin was published again since."""
    latest = max((one.data for one in bulletins), key=lambda one: (one.through, one.bulletin), default=None)
    return {row.member: row.rank for row in latest.rows if row.rank} if latest else {}


def _ranked(
    row: Standing | BulletinRow, rank: int | None, ranks_before: dict[int, int], localizer: Localizer
) -> tuple[int | None, int, str | None, float, str, int, int, int, int | None, float, str]:
    """The fields of a RankedRow."""
    movement = ranks_before[row.member] - rank if rank and row.member in ranks_before else None
    name, points, value = localizer.name(row.member), shown(row.points), shown(row.value)
    return rank, row.member, name, *points, row.played, row.counted, row.dames, movement, *value


class _Figures(NamedTuple):
    per_day: tuple[DayPoints, ...]
    dropped_per_day: tuple[DayPoints, ...]
    places: tuple[int, ...]
    score: int
    days: tuple[dt.date, ...]


_FIGURES: WeakKeyDictionary[Career, _Figures] = WeakKeyDictionary()


def _figures(career: Career) -> _Figures:
    """Kept as long as the career is, which is until that player finishes another boompje."""
    if (figures := _FIGURES.get(career)) is None:
        rules, taken = career.rules, [played.place for played in career.counted]
        figures = _FIGURES[career] = _Figures(
            _per_day(rules, career.counted),
            _per_day(rules, career.dropped),
            tuple(taken.count(place) for place in range(1, 6)),
            score_of(career.counted),
            tuple(by_day(career.played)),
        )
    return figures


def _per_day(rules: Rulebook, boompjes: list[Played]) -> tuple[DayPoints, ...]:
    return tuple(
        DayPoints(date, *shown(points_of(played)), *shown(value_of(rules, played)))
        for date, played in by_day(boompjes).items()
    )


def _has_table_of_five(season: Season) -> bool:
    return any(not one.void for one in season.boompjes.values() if len(one.players) == 5)


def _rounds_to_come(season: Season) -> int:
    """The ordinary rounds that the calendar still holds."""
    latest = max(season.days_played(), default=dt.date.min)
    ahead = [day.date for day in season.days.values() if day.date >= latest and not (day.closed_at or season.finished)]
    return sum(max(0, season.rules.rounds + 1 - season.next_round(date)) for date in ahead)


def _rules_at(season: Season, position: int) -> Rulebook:
    later = (one.before for one in season.corrections.values() if one.position > position)
    return next((before for before in later if isinstance(before, Rulebook)), season.rules)
