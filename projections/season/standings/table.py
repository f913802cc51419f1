"""The standings, today and after each play day."""

import datetime as dt
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from domain.core import glossary
from domain.core.fields import about
from domain.core.glossary import Cap, Dames, Date, Hash, Member, Name, Points, PointsExact, Position, Rank
from domain.season import points
from domain.season.boompje import Played
from domain.season.bulletins import BulletinRow
from domain.season.draw.draw_outs import turns_taken
from domain.season.rules import Rulebook
from domain.season.standings.championship import TitleStatus, championship_of
from domain.season.standings.counting import Campaign, by_day, points_of, score_of, value_of
from domain.season.standings.periods import season_since, season_until
from domain.season.standings.ranking import Campaigns, Standing, campaigns, dames_caught, ranked
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.points import shown
from projections.season.standings.counting import CountingView, counting_view


class DayPoints(View, frozen=True, gc=False):
    date: Date
    points: Points
    points_exact: PointsExact
    value: float
    value_exact: str


class RankedRow(View, frozen=True):
    """`value` is what it is ranked by. `rank` is null below the season's minimum of boompjes.

    `movement` is the places gained since the last bulletin of an earlier day, or null for someone who was not on it.
    """

    rank: Rank | None
    member: Member
    name: Name | None
    points: Points
    points_exact: PointsExact
    played: glossary.Played
    counted: Annotated[int, about("How many of the boompjes count.")]
    dames: Dames
    movement: Annotated[
        int | None, about("The places gained since the last bulletin of an earlier day, or null for who was not on it.")
    ]
    value: Annotated[float, about("What the row is ranked by, to two decimals: points, card score or average.")]
    value_exact: Annotated[str, about("The same as a whole number or a fraction. Ranking uses this.")]
    final_place: Annotated[int | None, about("The place after the title was settled. Null until then.")]

    @property
    def place(self) -> int | None:
        """The number to show in front of the name."""
        return self.final_place or self.rank


class StandingRow(RankedRow, frozen=True):
    """`per_day`, `places` (first to fourth, or fifth) and `score` are over the boompjes that count."""

    per_day: Annotated[list[DayPoints], about("The points that count, by play day.")]
    places: Annotated[list[int], about("How often first, second and so on, in the boompjes that count.")]
    score: Annotated[int, about("The scores of the boompjes that count, added up.", 12)]
    left: Annotated[
        int, about("The boompjes or days that the cap has room for. Without a cap, the rounds still to come.")
    ]
    draw_outs: Annotated[int, about("How often the player was drawn out.")]
    dropped_per_day: Annotated[list[DayPoints], about("What does not count, by play day.")]

    @property
    def value_by_day(self) -> dict[dt.date, float]:
        return {one.date: one.value for one in self.per_day}


class GuestRow(View, frozen=True):
    member: Member
    name: Name | None
    played: glossary.Played
    dames: Dames


class StandingsView(View, frozen=True):
    standings: Annotated[list[StandingRow], about("Best first.")]
    guests: Annotated[list[GuestRow], about("They are not ranked.")]
    days: Annotated[list[dt.date], about("The play days that it covers.")]
    through: Annotated[dt.date | None, about("The last day that counts, if one was asked for.", "2026-09-28")]
    cap: Cap
    position: Position
    hash: Hash
    since: Annotated[dt.date | None, about("The first day of a period's ranking, if one was asked for.")]
    counting: Annotated[CountingView, about("What the rows are ranked by, and which boompjes count.")]
    status: Annotated[TitleStatus, about("Whether the title is decided. A period's ranking is always `running`.")]
    champions: Annotated[list[int], about("Empty until the title is decided. Several where it is shared.")]

    @property
    def by_place(self) -> list[StandingRow]:
        """In the order to show them in: once the title is decided, the champion comes first."""
        return sorted(self.standings, key=lambda row: row.place or len(self.standings))

    @property
    def arrows(self) -> dict[int, int | None]:
        """By member. There are none while everyone is new."""
        moved = {row.member: row.movement for row in self.standings}
        return moved if any(one is not None for one in moved.values()) else {}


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
    view = standings_of_campaigns(season, campaigns(season, through or dt.date.max), through, position, hash, localizer)
    return replace(view, since=since)


def standings_of_campaigns(
    season: Season, by_member: Campaigns, through: dt.date | None, position: int, hash: str, localizer: Localizer
) -> StandingsView:
    rules, last_day = season.rules, through or dt.date.max
    turns = turns_taken(season, last_day)
    caught = dames_caught(season, last_day)
    places = 5 if rules.leftover == "five" or _has_table_of_five(season) else 4
    standings = ranked(season, by_member, caught)
    title = (
        championship_of(season_until(season, through) if through else season, standings) if season.finished else None
    )
    decided = title if title and title.status == "decided" else None
    rounds_to_come = _rounds_to_come(season) if rules.counting == "all" else None
    figures = {member: _figures(campaign) for member, campaign in by_member.items()}
    days = sorted(set().union(*(one.days for one in figures.values())))
    ranks_before = earlier_ranks(season, _day_reached(season, days, last_day))
    rows = []
    for row in standings:
        per_day, dropped_per_day, taken, score, _ = figures[row.member]
        used = len(per_day) if rules.count_by == "day" else row.counted
        rows.append(
            StandingRow(
                *ranked_fields(row, row.official_rank, ranks_before, localizer),
                final_place=decided.final_ranks.get(row.member) if decided else None,
                per_day=list(per_day),
                places=list(taken[:places]),
                score=score,
                left=rules.cap - used if rounds_to_come is None else rounds_to_come,
                draw_outs=turns[row.member],
                dropped_per_day=list(dropped_per_day),
            )
        )
    guests = sorted(season.guests & by_member.keys())
    return StandingsView(
        standings=rows,
        guests=[
            GuestRow(member, localizer.name(member), len(by_member[member].played), caught[member]) for member in guests
        ],
        days=days,
        through=through,
        cap=rules.cap,
        position=position,
        hash=hash,
        since=None,
        counting=counting_view(season, rules, localizer),
        status=title.status if title else "running",
        champions=decided.champions if decided else [],
    )


class _Figures(NamedTuple):
    per_day: tuple[DayPoints, ...]
    dropped_per_day: tuple[DayPoints, ...]
    places: tuple[int, ...]
    score: int
    days: tuple[dt.date, ...]


def values_by_day(season: Season) -> dict[int, list[points.Points]]:
    """By member, for each day that has a result. It is zero until they first play."""
    by_member = {member: campaign.progress for member, campaign in campaigns(season).items()}
    days = sorted({day for values in by_member.values() for day in values})
    return {member: list(_on_each(days, values)) for member, values in by_member.items()}


def _day_reached(season: Season, days_with_results: list[dt.date], last_day: dt.date) -> dt.date:
    """A draw alone moves nobody, so the arrows stay until the next day has a result or a bulletin."""
    latest = max(days_with_results, default=dt.date.min)
    published = [day.date for day in season.days.values() if day.bulletin and latest < day.date <= last_day]
    return max(season.days_played().intersection(published), default=latest) if published else latest


def arrows_from(season: Season, through: dt.date) -> int | None:
    """The bulletin that the arrows in the standings count from."""
    days = [campaign.played[-1].date for campaign in campaigns(season, through).values()]
    return earlier_bulletin(season, _day_reached(season, days, through))


def earlier_bulletin(season: Season, date: dt.date) -> int | None:
    """The last one of an earlier day. It asks the days, since one that moves takes its bulletin along."""
    earlier = {day.date: day.bulletin for day in season.days.values() if day.bulletin and day.date < date}
    earlier = {day: earlier[day] for day in season.days_played().intersection(earlier)}
    return earlier[max(earlier)] if earlier else None


def earlier_ranks(season: Season, date: dt.date) -> dict[int, int]:
    bulletin = earlier_bulletin(season, date)
    return {row.member: row.rank for row in season.bulletin(bulletin).data.rows if row.rank} if bulletin else {}


def ranked_fields(
    row: Standing | BulletinRow, rank: int | None, ranks_before: dict[int, int], localizer: Localizer
) -> tuple[int | None, int, str | None, float, str, int, int, int, int | None, float, str]:
    """The fields of a RankedRow, up to its final place."""
    movement = ranks_before[row.member] - rank if rank and row.member in ranks_before else None
    name, points, value = localizer.name(row.member), shown(row.points), shown(row.value)
    return rank, row.member, name, *points, row.played, row.counted, row.dames, movement, *value


def _figures(campaign: Campaign) -> _Figures:
    rules, taken = campaign.rules, [played.place for played in campaign.counted]
    return _Figures(
        _per_day(rules, campaign.counted),
        _per_day(rules, campaign.dropped),
        tuple(taken.count(place) for place in range(1, 6)),
        score_of(campaign.counted),
        tuple(by_day(campaign.played)),
    )


def _per_day(rules: Rulebook, boompjes: list[Played]) -> tuple[DayPoints, ...]:
    return tuple([_day_points(rules, date, played) for date, played in by_day(boompjes).items()])


def _day_points(rules: Rulebook, date: dt.date, played: list[Played]) -> DayPoints:
    points = shown(points_of(played))
    return DayPoints(date, *points, *(points if rules.rank_by == "points" else shown(value_of(rules, played))))


def _has_table_of_five(season: Season) -> bool:
    return any(not one.void for one in season.boompjes.values() if len(one.players) == 5)


def _rounds_to_come(season: Season) -> int:
    """The ordinary rounds that the calendar still holds."""
    latest = max(season.days_played(), default=dt.date.min)
    ahead = [day.date for day in season.days.values() if day.date >= latest and not (day.closed_at or season.finished)]
    return sum(max(0, season.rules.rounds + 1 - season.next_round(date)) for date in ahead)


def _on_each(days: list[date], values: Mapping[date, points.Points]) -> Iterator[points.Points]:
    value: points.Points = 0
    for day in days:
        value = values.get(day, value)
        yield value
