"""All that careers and records need of one season. It is kept as a summary, so it holds numbers and no names."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple, TypeVar

from msgspec import Struct, msgpack

from domain.season.boompje import Boompje, Played
from domain.season.standings.championship import championship_of
from domain.season.standings.counting import by_day, score_of
from domain.season.standings.ranking import Campaigns, campaigns, ranked
from domain.season.state import Season
from domain.wiezen.entries import FixedDeal, TrickDeal
from domain.wiezen.scoring import declarers
from domain.wiezen.tariff import PLAYERS, TRICKS, Contract, PricedContract, Tariff, price_of

PODIUM = 3
SOLO_SLIM = "solo_slim"

K = TypeVar("K")


class Feat(NamedTuple):
    score: int
    date: dt.date
    season: str
    member: int
    boompje: int | None  # none for a whole day


class Slam(NamedTuple):
    date: dt.date
    season: str
    boompje: int
    member: int
    made: bool


class Details(Struct):
    """What only the member's own career shows."""

    contracts: dict[str, list[int]] = {}  # made, lost
    partners: dict[int, list[int]] = {}  # made, lost
    opponents: dict[int, list[int]] = {}  # ahead, level, behind
    ranks: list[tuple[dt.date, int | None]] = []


class Share(Struct, frozen=True, gc=False):
    """One player's part in a season."""

    rank: int | None
    final_place: int | None
    guest: bool
    boompjes: int
    on_paper: int
    imported: int
    places: tuple[int, ...]
    score: int
    dames: int
    packed: bytes  # the details are most of a summary, and a read needs those of one player at most

    @property
    def details(self) -> Details:
        return msgpack.decode(self.packed, type=Details)


class SeasonTally(Struct, frozen=True):
    id: str
    first_day: dt.date
    shares: dict[int, Share]
    ranked: int
    champions: list[int]
    damesvangers: list[tuple[int, int]]  # with their dames
    contracts: dict[str, Contract]
    outcomes: dict[str, list[int]]  # by contract: made, lost
    best_boompjes: list[Feat]
    best_days: list[Feat]
    slams: list[Slam]


class Years(NamedTuple):
    """A club's seasons in which something was played, oldest first."""

    seasons: list[SeasonTally]
    side_events: set[str]

    def of(self, member: int) -> list[tuple[SeasonTally, Share]]:
        return [(one, one.shares[member]) for one in self.seasons if member in one.shares]


def season_tally(season: Season) -> SeasonTally | None:
    if not (by_member := campaigns(season)):
        return None
    sheets = [one for one in season.boompjes.values() if one.played]
    seats = max((len(one.players) for one in sheets), default=PLAYERS)
    days = sorted({played.date for career in by_member.values() for played in career.played})
    details, slams = _details(season, sheets, by_member, days), _slams(season, sheets)
    title = championship_of(season, ranked(season, by_member, Counter()))
    decided = title.status == "decided"
    ranks = {row.member: row.rank for row in title.standings if row.qualified}
    at_tables = {member: [one for one in career.played if one.boompje] for member, career in by_member.items()}
    on_paper = Counter(member for sheet in sheets if sheet.totals for member in sheet.players)
    shares = {
        member: Share(
            rank=ranks.get(member),
            final_place=title.final_ranks.get(member) if decided else None,
            guest=member in season.guests,
            boompjes=len(played),
            on_paper=on_paper[member],
            imported=len(by_member[member].played) - len(played),
            places=tuple(map([one.place for one in played].count, range(1, seats + 1))),
            score=score_of(played),
            dames=sum(one.dames for one in played),
            packed=msgpack.encode(details[member]),
        )
        for member, played in at_tables.items()
    }
    outcomes = added(one.contracts for one in details.values())
    vangers = title.damesvangers if decided else []
    return SeasonTally(
        id=season.id,
        first_day=days[0],
        shares=shares,
        ranked=len(ranks),
        champions=title.champions if decided else [],
        damesvangers=[(member, sum(one.dames for one in by_member[member].played)) for member in vangers],
        contracts={one.id: one for one in season.rules.tariff.contracts if one.id in outcomes},
        outcomes=outcomes,
        best_boompjes=podium([_feat(season, [one], one.boompje) for own in at_tables.values() for one in own]),
        best_days=podium([_feat(season, day, None) for own in at_tables.values() for day in by_day(own).values()]),
        slams=slams,
    )


def podium(feats: Sequence[Feat]) -> list[Feat]:
    """The three highest scores above zero, and all that equal the third. Of equals, the earliest comes first."""
    lowest = max(1, min(nlargest(PODIUM, (one.score for one in feats)), default=1))
    return sorted((one for one in feats if one.score >= lowest), key=lambda one: (-one.score, one))


def added(counts: Iterable[Mapping[K, Sequence[int]]]) -> dict[K, list[int]]:
    """By key, each column's sum."""
    rows: dict[K, list[Sequence[int]]] = defaultdict(list)
    for one in counts:
        for key, row in one.items():
            rows[key].append(row)
    return {key: list(map(sum, zip(*own, strict=True))) for key, own in rows.items()}


def _feat(season: Season, played: Sequence[Played], boompje: int | None) -> Feat:
    return Feat(score_of(played), played[0].date, season.id, played[0].member, boompje)


def _details(season: Season, sheets: list[Boompje], by_member: Campaigns, days: list[dt.date]) -> dict[int, Details]:
    details = {member: Details() for member in by_member}
    for sheet in sheets:
        for one in sheet.played.values():
            for other in sheet.played.values():
                if other is not one:
                    column = 0 if one.score > other.score else 1 if one.score == other.score else 2
                    details[one.member].opponents.setdefault(other.member, [0, 0, 0])[column] += 1
        for entry in (row.line.entry for row in sheet.rows):
            if isinstance(entry, TrickDeal | FixedDeal):
                for member, made in declarers(season.rules.tariff, entry):
                    details[member].contracts.setdefault(entry.contract, [0, 0])[not made] += 1
                    for partner in entry.players if isinstance(entry, TrickDeal) else ():
                        if partner != member:
                            details[member].partners.setdefault(partner, [0, 0])[not made] += 1
    for day in days:
        so_far = {member: career.until(day) for member, career in by_member.items() if career.played[0].date <= day}
        for row in ranked(season, so_far, Counter()):
            details[row.member].ranks.append((day, row.official_rank))
    return details


def _slams(season: Season, sheets: list[Boompje]) -> list[Slam]:
    tariff = season.rules.tariff
    return [
        Slam(sheet.date, season.id, sheet.number, member, made)
        for sheet in sheets
        for row in sheet.rows
        if isinstance(entry := row.line.entry, TrickDeal | FixedDeal) and _is_solo_slim(tariff, entry)
        for member, made in declarers(tariff, entry)
    ]


def _is_solo_slim(tariff: Tariff, deal: TrickDeal | FixedDeal) -> bool:
    """Some tariffs have no contract of that name, but let one player bid every trick."""
    if isinstance(deal, TrickDeal) and len(deal.players) > 1:
        return False
    contract = tariff.by_id[deal.contract]
    return contract.id == SOLO_SLIM or (
        isinstance(contract, PricedContract) and price_of(contract, deal.bid).bid == TRICKS
    )
