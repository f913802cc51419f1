"""One member's season, and results that were imported without a sheet."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

from domain.core import glossary
from domain.core.glossary import (
    Boompje,
    Date,
    Explanation,
    Guest,
    Member,
    Name,
    Next,
    Points,
    PointsExact,
    Position,
    Round,
)
from domain.season.standings.championship import championship
from domain.season.standings.ranking import Campaigns, campaigns
from domain.season.state import Result, Season
from domain.wiezen.entries import FixedDeal, TrickDeal
from domain.wiezen.scoring import declarers
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.points import shown
from projections.season.standings.counting import CountingView, Dropped, counting_view, why_dropped
from projections.season.standings.table import StandingRow


class PlayedView(View, frozen=True, gc=False):
    """It has a `boompje`, or a `result` if only its points were imported.

    If it does not count, `dropped` and `explanation` say why.
    """

    boompje: Boompje | None
    result: glossary.Result | None
    date: Date
    round: Round
    points: Points
    points_exact: PointsExact
    place: int | None
    score: int | None
    dames: int
    counted: bool
    dropped: Dropped | None
    explanation: Explanation | None


class ContractRecord(View, frozen=True):
    contract: str
    made: int
    lost: int


class PlayerView(View, frozen=True):
    member: Member
    name: Name | None
    guest: Guest
    standing: StandingRow | None
    boompjes: list[PlayedView]
    open_boompjes: list[int]
    contracts: list[ContractRecord]
    position: Position
    counting: CountingView
    champions: list[int]


class ResultView(View, frozen=True):
    result: glossary.Result
    date: Date
    round: Round
    member: Member
    name: Name | None
    points: Points
    points_exact: PointsExact
    dames: int
    void: bool


class ResultList(View, frozen=True):
    results: list[ResultView]
    next: Next | None
    position: Position


def player_view(
    season: Season, member: int, standing: StandingRow | None, through: dt.date, position: int, localizer: Localizer
) -> PlayerView:
    outcomes = Counter(_contracts(season, member, through))
    contracts = [
        ContractRecord(one.id, outcomes[one.id, True], outcomes[one.id, False]) for one in season.rules.tariff.contracts
    ]
    campaign = campaigns(season, through).get(member)
    return PlayerView(
        member,
        localizer.name(member),
        member in season.guests,
        standing,
        played_views(season, {member: campaign}, localizer)[member] if campaign else [],
        [number for number in season.missing_sheets(through) if member in season.boompjes[number].players],
        [record for record in contracts if record.made or record.lost],
        position,
        counting_view(season, season.rules, localizer),
        championship(season).champions if standing and standing.final_place else [],
    )


def played_views(season: Season, by_member: Campaigns, localizer: Localizer) -> dict[int, list[PlayedView]]:
    views: dict[int, list[PlayedView]] = {}
    for member, campaign in by_member.items():
        dropped = set(campaign.dropped)
        reason, why = why_dropped(season, member)
        for one in campaign.played:
            counted = not dropped or one not in dropped
            view = PlayedView(
                one.boompje,
                one.result,
                one.date,
                one.round,
                *shown(one.points),
                place=one.place,
                score=one.score if one.boompje else None,
                dames=one.dames,
                counted=counted,
                dropped=None if counted else reason,
                explanation=None if counted else localizer.say(why),
            )
            views.setdefault(member, []).append(view)
    return views


def result_view(result: Result, localizer: Localizer) -> ResultView:
    name = localizer.name(result.member)
    return ResultView(
        result.number,
        result.date,
        result.round,
        result.member,
        name,
        *shown(result.points),
        dames=result.dames,
        void=result.void,
    )


def _contracts(season: Season, member: int, through: dt.date) -> Iterator[tuple[str, bool]]:
    tariff = season.rules.tariff
    for boompje in season.league_boompjes(through):
        for row in boompje.rows if member in boompje.players else ():
            if isinstance(deal := row.line.entry, TrickDeal | FixedDeal):
                yield from ((deal.contract, made) for one, made in declarers(tariff, deal) if one == member)
