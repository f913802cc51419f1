import datetime as dt
from collections import Counter

from msgspec.structs import asdict

from domain.facts import Recorded
from domain.league.boompje import Played
from domain.league.draw_outs import turns_taken
from domain.league.events.days import BulletinPublished, BulletinRow
from domain.league.points import Points
from domain.league.ranking import Careers, Standing, careers, counting, dames_caught, ranked
from domain.league.season import Season
from projections.league.points import shown
from projections.localizer import Localizer
from projections.views import View


class DayPoints(View, frozen=True):
    date: dt.date
    points: float
    points_exact: str


class RankedRow(View, frozen=True):
    """`movement` is the places gained since the bulletin before, or null for someone who was not on it."""

    rank: int | None
    member: int
    name: str | None
    points: float
    points_exact: str
    played: int
    counted: int
    dames: int
    movement: int | None


class StandingRow(RankedRow, frozen=True):
    """`per_day`, `places` (first to fourth, or fifth) and `score` are over the boompjes that count."""

    per_day: list[DayPoints]
    places: list[int]
    score: int
    left: int
    draw_outs: int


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


class BulletinSummary(View, frozen=True):
    """`published_position` and `hash` are those of the event that published it."""

    bulletin: int
    through: dt.date
    published_at: dt.datetime
    published_position: int
    hash: str


class BulletinView(BulletinSummary, frozen=True):
    """As it was published. Only `open_disputes`, which are those open now, and the names can change."""

    standings: list[RankedRow]
    missing_sheets: tuple[int, ...]
    open_disputes_then: tuple[int, ...]
    open_disputes: list[int]
    position: int


class BulletinList(View, frozen=True):
    bulletins: list[BulletinSummary]
    position: int


def standings_view(
    season: Season, through: dt.date | None, position: int, hash: str, localizer: Localizer
) -> StandingsView:
    return standings_of_careers(season, careers(season, through or dt.date.max), through, position, hash, localizer)


def standings_of_careers(
    season: Season, by_member: Careers, through: dt.date | None, position: int, hash: str, localizer: Localizer
) -> StandingsView:
    last_day = through or dt.date.max
    turns = turns_taken(season, last_day)
    caught = dames_caught(season, last_day)
    earlier = [record for record in season.bulletins if record.data.through <= last_day]
    ranks_before = _ranks(earlier)
    with_fives = season.rules.leftover == "five" or any(len(one.players) == 5 for one in season.league_boompjes())
    rows = []
    for row in ranked(season, by_member, caught):
        counted = counting(season, row.member, by_member[row.member])
        taken = Counter(played.place for played in counted)
        rows.append(
            StandingRow(
                **asdict(_ranked(row, ranks_before, localizer)),
                per_day=_per_day(counted),
                places=[taken[place] for place in range(1, 6 if with_fives else 5)],
                score=sum(played.score for played in counted),
                left=season.rules.cap - row.counted,
                draw_outs=turns[row.member],
            )
        )
    days = sorted({played.date for career in by_member.values() for played in career})
    guests = [
        GuestRow(m, localizer.name(m), len(by_member[m]), caught[m]) for m in sorted(season.guests & by_member.keys())
    ]
    return StandingsView(rows, guests, days, through, season.rules.cap, position, hash)


def bulletin_summary(record: Recorded[BulletinPublished]) -> BulletinSummary:
    return BulletinSummary(record.data.bulletin, record.data.through, record.recorded_at, record.position, record.hash)


def bulletin_view(season: Season, number: int, position: int, localizer: Localizer) -> BulletinView:
    record = season.bulletins[number - 1]
    published = record.data
    ranks_before = _ranks([one for one in season.bulletins[: number - 1] if one.data.through <= published.through])
    rows = [_ranked(row, ranks_before, localizer) for row in published.rows]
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
    )


def _ranks(bulletins: list[Recorded[BulletinPublished]]) -> dict[int, int]:
    """Those of the latest day, also when an earlier day's bulletin was published again since."""
    latest = max((one.data for one in bulletins), key=lambda one: (one.through, one.bulletin), default=None)
    return {row.member: row.rank for row in latest.rows if row.rank} if latest else {}


def _ranked(row: Standing | BulletinRow, ranks_before: dict[int, int], localizer: Localizer) -> RankedRow:
    movement = ranks_before[row.member] - row.rank if row.rank and row.member in ranks_before else None
    name = localizer.name(row.member)
    return RankedRow(row.rank, row.member, name, *shown(row.points), row.played, row.counted, row.dames, movement)


def _per_day(counted: list[Played]) -> list[DayPoints]:
    points: dict[dt.date, Points] = {}
    for played in counted:
        points[played.date] = points.get(played.date, 0) + played.points
    return [DayPoints(date, *shown(total)) for date, total in points.items()]
