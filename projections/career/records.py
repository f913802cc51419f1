"""The club's all-time table and its records."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import asdict

from domain.core.fields import about
from domain.core.glossary import Boompje, Dames, Date, Member, Name
from domain.season.points import places
from projections.career.member import CareerTotals, totals
from projections.career.tallies import Feat, Years, podium
from projections.core.localizer import Localizer
from projections.core.views import View


class AllTimeRow(CareerTotals, frozen=True):
    rank: Annotated[int | None, about("By card score. Null for who was only ever a guest, or has no boompje.")]


class BestScore(View, frozen=True):
    member: Member
    name: Name | None
    score: int
    date: Date
    season: str
    boompje: Annotated[int | None, about("Null for a whole day.")]


class SoloSlim(View, frozen=True):
    member: Member
    name: Name | None
    date: Date
    season: str
    boompje: Boompje
    made: bool


class SeasonDamesvanger(View, frozen=True):
    member: Member
    name: Name | None
    season: str
    dames: Dames


class RecordsView(View, frozen=True):
    """Over all seasons and side events that were not put away."""

    table: Annotated[list[AllTimeRow], about("Everyone who has played, best first.")]
    best_boompjes: Annotated[list[BestScore], about("The three highest card scores, and all that equal the third.")]
    best_days: Annotated[list[BestScore], about("The same for a player's boompjes of one play day together.")]
    solo_slims: Annotated[list[SoloSlim], about("Every one, made or lost, latest first.")]
    most_titles: Annotated[list[int], about("The members who have the most `titles`.")]
    most_dames: Annotated[list[int], about("The ranked members who have the most `dames`.")]
    damesvangers: Annotated[list[SeasonDamesvanger], about("Of each decided season, latest first. No side events.")]


def records_view(years: Years, localizer: Localizer) -> RecordsView:
    def best(feats: Iterable[Feat]) -> list[BestScore]:
        return [BestScore(name=localizer.name(one.member), **one._asdict()) for one in podium(list(feats))]

    table = _table(years, localizer)
    slams = sorted((slam for one in years.seasons for slam in one.slams), reverse=True)
    return RecordsView(
        table,
        best_boompjes=best(feat for one in years.seasons for feat in one.best_boompjes),
        best_days=best(feat for one in years.seasons for feat in one.best_days),
        solo_slims=[SoloSlim(name=localizer.name(one.member), **one._asdict()) for one in slams],
        most_titles=_most({row.member: row.titles for row in table}),
        most_dames=_most({row.member: row.dames for row in table if row.rank}),
        damesvangers=[
            SeasonDamesvanger(member, localizer.name(member), one.id, dames)
            for one in reversed(years.seasons)
            if one.id not in years.side_events
            for member, dames in one.damesvangers
        ],
    )


def _table(years: Years, localizer: Localizer) -> list[AllTimeRow]:
    rows = [totals(years, member, localizer) for member in {m for one in years.seasons for m in one.shares}]
    members = {member for one in years.seasons for member, share in one.shares.items() if not share.guest}
    scores = {row.member: row.score for row in rows if row.boompjes and row.member in members}
    ranks = dict(zip(scores, places(list(scores.values())), strict=True))
    rows.sort(key=lambda row: (row.member not in ranks, -row.score, row.member))
    return [AllTimeRow(**asdict(row), rank=ranks.get(row.member)) for row in rows]


def _most(counts: dict[int, int]) -> list[int]:
    most = max(counts.values(), default=0)
    return sorted(member for member, count in counts.items() if count and count == most)
