from typing import Annotated, Literal, NamedTuple

from msgspec.structs import asdict

from domain.core.fields import about
from domain.core.glossary import Date, Member, Name, Position, Rank, Scores, StartYear
from domain.core.messages import Message, say
from domain.season.boompje import Boompje, Status
from domain.season.standings.championship import Championship, Tiebreak, TitleStatus, championship
from domain.season.state import Season
from domain.season.title import tiebreak_date
from projections.core.localizer import Localizer
from projections.core.views import View

Phase = Literal["awaiting_draw", "regular", "sudden_death", "decided"]


class Named(View, frozen=True):
    member: Member
    name: Name | None


class Eliminated(Named, frozen=True):
    stage: int
    deals: int
    score: int
    forfeited: bool


class ContestView(View, frozen=True):
    number: int
    players: tuple[int, ...]
    contenders: tuple[int, ...]
    scores: Scores
    deals: int
    status: Status
    phase: Phase
    winner: int | None


class TiebreakView(View, frozen=True):
    """`boompjes` are the tables of the present stage."""

    leaders: tuple[int, ...]
    contenders: tuple[int, ...]
    out: list[Eliminated]
    stage: int
    phase: Phase
    volunteers_needed: int
    date: Date
    boompjes: list[ContestView]
    position: Position


class Prizes(View, frozen=True):
    """`champions` has all who share the title. While `provisional`, this is only how it would end today."""

    status: TitleStatus
    contenders: Annotated[tuple[int, ...], about("Those who share the lead and must play a tiebreak.")]
    champion: Annotated[int | None, about("Null while the lead is shared.", 3)]
    vice_champions: list[int]
    top_ten: list[int]
    damesvangers: Annotated[list[int], about("Those who caught the most dames.")]
    provisional: bool
    champions: list[int]


class FinalRank(Named, frozen=True):
    rank: Rank


class ChampionshipView(Prizes, frozen=True):
    """Until it is decided the prizes are provisional, and there is no `champion` while the lead is shared."""

    ranking: list[FinalRank]
    tiebreak: TiebreakView | None
    superseded_boompjes: list[int]
    open_boompjes: tuple[int, ...]
    open_disputes: tuple[int, ...]
    position: Position


class Honour(View, frozen=True):
    """`champion` is null where several `champions` share the title."""

    season: str
    start_year: StartYear
    champion: Named | None
    vice_champions: list[Named]
    damesvangers: list[Named]
    champions: list[Named]


class Winners(NamedTuple):
    """An honour without its names, which can change while the season does not."""

    season: str
    start_year: int
    champions: list[int]
    vice_champions: list[int]
    damesvangers: list[int]

    def named(self, localizer: Localizer) -> Honour:
        champions, vice_champions, damesvangers = (
            [Named(member, localizer.name(member)) for member in members]
            for members in (self.champions, self.vice_champions, self.damesvangers)
        )
        champion = champions[0] if len(champions) == 1 else None
        return Honour(self.season, self.start_year, champion, vice_champions, damesvangers, champions)


class Titles(NamedTuple):
    first: Message
    second: Message


def titles(is_event: bool) -> Titles:
    return Titles(say("Winner"), say("Runner-up")) if is_event else Titles(say("Champion"), say("Vice-champion"))


def prizes(title: Championship) -> Prizes:
    return Prizes(
        status=title.status,
        contenders=title.contenders,
        champion=title.champion,
        vice_champions=title.vice_champions,
        top_ten=title.top_ten,
        damesvangers=title.damesvangers,
        provisional=title.status != "decided",
        champions=title.champions,
    )


def championship_view(season: Season, position: int, localizer: Localizer) -> ChampionshipView:
    title = championship(season)
    tiebreak = title.tiebreak if title.status != "running" else None
    return ChampionshipView(
        **asdict(prizes(title)),
        ranking=[FinalRank(m, localizer.name(m), title.final_ranks[m]) for m in title.ranked(1, len(title.standings))],
        tiebreak=_tiebreak_view(season, tiebreak, position, localizer) if tiebreak else None,
        superseded_boompjes=title.superseded(season),
        open_boompjes=season.missing_sheets(),
        open_disputes=season.open_disputes(),
        position=position,
    )


def winners(season: Season) -> Winners | None:
    """Once the title is decided."""
    title = championship(season) if season.finished else None
    if title is None or title.status != "decided":
        return None
    return Winners(season.id, season.start_year, title.champions, title.vice_champions, title.damesvangers)


def _tiebreak_view(season: Season, tiebreak: Tiebreak, position: int, localizer: Localizer) -> TiebreakView:
    tables = [_table_view(table) for table in tiebreak.tables]
    phases: list[Phase] = [table.phase for table in tables if table.phase != "decided"]
    phase: Phase = (
        "decided" if tiebreak.winner else "regular" if "regular" in phases else next(iter(phases), "awaiting_draw")
    )
    out = [Eliminated(member, localizer.name(member), out.stage, *out.exit) for member, out in tiebreak.out.items()]
    return TiebreakView(
        tiebreak.leaders,
        tiebreak.contenders,
        out,
        tiebreak.stage,
        phase,
        tiebreak.volunteers_needed,
        tiebreak_date(season, tiebreak),
        tables,
        position,
    )


def _table_view(table: Boompje) -> ContestView:
    assert table.tiebreak
    assert table.outcome
    winner = table.outcome.winner
    phase: Phase = "decided" if winner else "regular" if table.deals < table.tiebreak.deals else "sudden_death"
    return ContestView(
        table.number, table.players, table.tiebreak.contenders, table.scores, table.deals, table.status, phase, winner
    )
