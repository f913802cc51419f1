"""Who is champion, worked out anew from the standings and whatever tiebreaks were played."""

from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Literal, NamedTuple

from domain.season.boompje import Boompje
from domain.season.points import places
from domain.season.standings.counting import score_of
from domain.season.standings.ranking import Standing, campaigns, dames_caught, standings
from domain.season.state import Season
from domain.season.tiebreak_table import Exit

if TYPE_CHECKING:
    from domain.season.title import TiebreakDrawn


TitleStatus = Literal["running", "tiebreak", "decided"]

TOP = 10


class Out(NamedTuple):
    stage: int
    exit: Exit

    @property
    def reach(self) -> tuple[int, int, int]:
        return self.stage, self.exit.deals, self.exit.score


@dataclass
class Tiebreak:
    leaders: tuple[int, ...]
    contenders: tuple[int, ...]  # those still in
    stage: int = 1
    tables: list[Boompje] = field(default_factory=list)  # of this stage; none until it is drawn
    boompjes: list[int] = field(default_factory=list)  # of every stage that is not superseded
    out: dict[int, Out] = field(default_factory=dict)

    @property
    def winner(self) -> int | None:
        return self.contenders[0] if len(self.contenders) == 1 else None

    @property
    def volunteers_needed(self) -> int:
        return 0 if self.tables or self.winner else 4 * ceil(len(self.contenders) / 4) - len(self.contenders)


@dataclass(frozen=True)
class Championship:
    season: Season
    status: TitleStatus
    standings: list[Standing]
    tiebreak: Tiebreak | None
    final_ranks: dict[int, int]  # as it would end today, until it is decided

    @property
    def champions(self) -> list[int]:
        """Several where the title is shared, and none while it waits for a tiebreak."""
        first = self.ranked(1, 1)
        return [] if self.tiebreak and len(first) > 1 else first

    @property
    def champion(self) -> int | None:
        return self.champions[0] if len(self.champions) == 1 else None

    @cached_property
    def damesvangers(self) -> list[int]:
        caught = {m: dames for m, dames in dames_caught(self.season).items() if dames and m not in self.season.guests}
        most = max(caught.values(), default=0)
        return sorted(member for member, dames in caught.items() if dames == most)

    @property
    def contenders(self) -> tuple[int, ...]:
        return self.tiebreak.contenders if self.tiebreak and self.status == "tiebreak" else ()

    @property
    def vice_champions(self) -> list[int]:
        return self.ranked(2, 2) if self.champion else []

    @property
    def top_ten(self) -> list[int]:
        return self.ranked(1, TOP)

    def ranked(self, best: int, worst: int) -> list[int]:
        ranks = self.final_ranks
        return sorted((m for m, rank in ranks.items() if best <= rank <= worst), key=lambda m: (ranks[m], m))

    def supersedes(self, boompje: Boompje) -> bool:
        """Whether this is a tiebreak table whose contenders are no longer the right ones."""
        holds = self.tiebreak is not None and boompje.number in self.tiebreak.boompjes
        return boompje.tiebreak is not None and not boompje.void and not holds

    def superseded(self, season: Season) -> list[int]:
        return [boompje.number for boompje in season.boompjes.values() if self.supersedes(boompje)]


def championship(season: Season) -> Championship:
    return championship_of(season, standings(season))


def championship_of(season: Season, rows: list[Standing]) -> Championship:
    """For a caller that has the season's standings already."""
    ranks = {row.member: row.rank for row in rows if row.qualified}
    leaders = tuple(member for member, rank in ranks.items() if rank == 1)
    tiebreak = _tiebreak(season, leaders) if len(leaders) > 1 and season.rules.title == "tiebreak" else None
    if season.rules.title == "score":
        ranks |= _by_card_score(season, leaders)
    status: TitleStatus = "decided"
    if not season.finished or season.missing_sheets() or not rows:
        status = "running"
    elif tiebreak and tiebreak.winner is None:
        status = "tiebreak"
    elif tiebreak:
        for member, out in tiebreak.out.items():
            ranks[member] = 2 + sum(other.reach > out.reach for other in tiebreak.out.values())
    return Championship(season, status, rows, tiebreak, ranks)


def _by_card_score(season: Season, leaders: tuple[int, ...]) -> dict[int, int]:
    by_member = campaigns(season)
    scores = [score_of(by_member[member].counted) for member in leaders]
    return dict(zip(leaders, places(scores), strict=True))


def _tiebreak(season: Season, leaders: tuple[int, ...]) -> Tiebreak:
    tiebreak = Tiebreak(leaders, leaders)
    while True:
        _drop_absentees(season, tiebreak)
        drawn = None if tiebreak.winner else _stage_drawn(season, tiebreak)
        if drawn is None:
            return tiebreak
        tiebreak.tables = [season.boompjes[table.boompje] for table in drawn.tables]
        tiebreak.boompjes += [table.number for table in tiebreak.tables]
        outcomes = [table.outcome for table in tiebreak.tables if table.outcome]
        for outcome in outcomes:
            tiebreak.out |= {member: Out(tiebreak.stage, exit) for member, exit in outcome.out.items()}
        tiebreak.contenders = tuple(member for member in tiebreak.contenders if member not in tiebreak.out)
        if tiebreak.winner or any(outcome.winner is None for outcome in outcomes):
            return tiebreak
        tiebreak.stage, tiebreak.tables = tiebreak.stage + 1, []


def _drop_absentees(season: Season, tiebreak: Tiebreak) -> None:
    """Takes out those who forfeited before this stage was drawn, but never the last contender."""
    for forfeit in season.forfeits:
        before_stage = forfeit.stage < tiebreak.stage or (forfeit.stage == tiebreak.stage and not forfeit.boompje)
        applies = forfeit.leaders == tiebreak.leaders and forfeit.member in tiebreak.contenders
        if applies and before_stage and tiebreak.winner is None:
            tiebreak.out[forfeit.member] = Out(tiebreak.stage, Exit(0, 0, forfeited=True))
            tiebreak.contenders = tuple(member for member in tiebreak.contenders if member != forfeit.member)


def _stage_drawn(season: Season, tiebreak: Tiebreak) -> "TiebreakDrawn | None":
    for drawn in season.stages:
        contenders = tuple(sorted(member for table in drawn.tables for member in table.contenders))
        fits = (drawn.leaders, drawn.stage, contenders) == (tiebreak.leaders, tiebreak.stage, tiebreak.contenders)
        if fits and not any(season.boompjes[table.boompje].void for table in drawn.tables):
            return drawn
    return None
