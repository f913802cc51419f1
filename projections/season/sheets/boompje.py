from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Annotated

from msgspec.structs import replace

from domain.core.fields import about
from domain.core.glossary import (
    Dames,
    DamesBySeat,
    Date,
    Deal,
    Dealer,
    Explanation,
    Line,
    Member,
    Name,
    Next,
    Points,
    PointsExact,
    Position,
    SatOut,
    Scores,
    ShortName,
    Table,
)
from domain.core.messages import Caution, Message, say
from domain.corrections.events import LineVoided
from domain.season.boompje import Boompje, Status
from domain.season.standings.championship import championship
from domain.season.standings.ranking import campaigns_of
from domain.season.state import Season
from domain.wiezen.entries import Penalty
from domain.wiezen.presets import PICO
from domain.wiezen.scoring import Players
from domain.wiezen.sheet import Row, barred, dealer_after, dealer_of
from projections.core.localizer import Language, Localizer
from projections.core.views import View, Warnings, WarningView
from projections.season.entries import WrittenEntry, written_entry
from projections.season.points import shown

SUPERSEDED = Caution("superseded", say("This tiebreak is superseded: a correction changed who is in it."))


class SeatView(View, frozen=True, gc=False):
    member: Member
    name: Name | None
    score: Annotated[int, about("The total so far.", 12)]
    dames: Dames
    place: Annotated[int | None, about("Null until the boompje is finished, as the points are.", 1)] = None
    points: Points | None = None
    points_exact: PointsExact | None = None
    counted: Annotated[bool | None, about("Whether this boompje counts in the player's standing.")] = None
    short_name: ShortName | None = None


class LineView(View, frozen=True, omit_defaults=True, gc=False):
    line: Line
    deal: Deal
    dealer: Dealer
    entry: Annotated[
        WrittenEntry, about("As a client would send it, so that it can be edited and sent back as a correction.")
    ]
    scores: Scores
    dames: DamesBySeat
    explanation: Explanation
    sat_out: SatOut | None = None  # at a table of five
    bidder_unknown: Annotated[
        bool, about("The line is older than the rule that the bidder pays for both. Replacing it names the bidder.")
    ] = False


class StruckLine(View, frozen=True):
    """`correction` struck it, and undoing that puts it back."""

    line: int
    entry: WrittenEntry
    correction: int


class TotalsView(View, frozen=True):
    scores: Scores
    dames: DamesBySeat
    accept_reason: Annotated[
        str | None, about("Why totals that do not add up are taken as they are. Only the board may.")
    ]


class TiebreakTableView(View, frozen=True):
    stage: int
    contenders: tuple[int, ...]
    still_in: tuple[int, ...]
    winner: int | None
    sudden_death: bool
    superseded: bool


class BoompjeView(View, frozen=True):
    """`round` is null for a tiebreak. `next_deal` and `next_dealer` are null unless it takes a deal.

    `barred` has, by contract, those who have lost it too often to play it again.
    """

    number: Annotated[int, about("The boompje's number in the season.")]
    date: Date
    round: Annotated[int | None, about("The round of the day, or null for a tiebreak.", 1)]
    table: Table
    status: Annotated[Status, about("Only a finished boompje counts in the standings.")]
    position: Position
    warnings: Warnings
    seats: Annotated[list[SeatView], about("The players in seat order, with their totals.")]
    lines: Annotated[list[LineView], about("The deals and penalties in force, in order.")]
    totals: Annotated[TotalsView | None, about("Totals from a paper sheet, which count in place of the lines.")]
    deals: Annotated[int, about("How many deals were played.")]
    deals_to_play: Annotated[int, about("How many deals the boompje has in all.")]
    next_deal: Annotated[int | None, about("The next deal's number, or null if the boompje takes none.")]
    next_dealer: Annotated[int | None, about("Who deals next, or null if the boompje takes no deal.", 3)]
    scorekeeper: Annotated[int, about("The member who keeps the score.", 3)]
    barred_from_pico: Annotated[list[int], about("The members who have lost too many picos on this sheet.")]
    noted_dames: Annotated[
        tuple[int, ...] | None, about("The dames that the kassier noted before the sheet came in, in seat order.")
    ]
    finish_reason: Annotated[str | None, about("Why it was finished early.")]
    day_closed: Annotated[bool, about("Whether its day is closed.")]
    tiebreak: Annotated[TiebreakTableView | None, about("Null for a league boompje.")]
    barred: Annotated[dict[str, list[int]], about("By contract, the members who have lost it too often on this sheet.")]
    next_counts_double: Annotated[bool, about("Whether a pass has doubled the next deal.")]


class BoompjeList(View, frozen=True):
    boompjes: list[BoompjeView]
    next: Next | None
    position: Position


def boompje_views(
    season: Season, boompjes: Sequence[Boompje], position: int, localizer: Localizer
) -> list[BoompjeView]:
    uncounted = uncounted_seats(season, {member for boompje in boompjes for member in boompje.played})
    superseded = championship(season).superseded(season) if any(boompje.tiebreak for boompje in boompjes) else []
    return [_view(season, one, uncounted, one.number in superseded, position, localizer) for one in boompjes]


def uncounted_seats(season: Season, members: Collection[int]) -> set[tuple[int | None, int]]:
    """The boompje and member of these members' seats that do not count."""
    if not season.results:  # a short cut: whoever has no more seats than the cap has none dropped
        members = [one for one in members if one in season.guests or len(season.seated[one]) > season.rules.cap]
    if not members:
        return set()
    return {
        (played.boompje, member)
        for member, campaign in campaigns_of(season, members).items()
        for played in campaign.dropped
    }


def seat_views(boompje: Boompje, uncounted: set[tuple[int | None, int]], localizer: Localizer) -> list[SeatView]:
    if not boompje.played:
        seats = zip(boompje.players, boompje.scores, boompje.dames, strict=True)
        return [
            SeatView(member, localizer.name(member), score, dames, short_name=localizer.short_name(member))
            for member, score, dames in seats
        ]
    return [
        SeatView(
            one.member,
            localizer.name(one.member),
            one.score,
            one.dames,
            one.place,
            *shown(one.points),
            counted=(boompje.number, one.member) not in uncounted,
            short_name=localizer.short_name(one.member),
        )
        for one in boompje.played.values()
    ]


def line_view(boompje: Boompje, row: Row, localizer: Localizer) -> LineView:
    entry = row.line.entry
    view = _line_view(boompje.players, row, localizer.language)
    return replace(view, entry=written_entry(entry, localizer.text(entry.note))) if isinstance(entry, Penalty) else view


@lru_cache(maxsize=4096)
def _line_view(table: Players, row: Row, language: Language) -> LineView:
    """Cached, since each deal is answered with the whole sheet. It leaves out the note, which can be erased."""
    scores, dames, explanation = row.score
    entry, words = written_entry(row.line.entry), _explained(explanation, language)
    return LineView(
        row.line.number, row.deal, dealer_of(table, row), entry, scores, dames, words, entry.sat_out, row.bidder_unknown
    )


@lru_cache(maxsize=4096)
def _explained(explanation: Message, language: Language) -> str:
    """A tariff has few different ones, and they name nobody."""
    return Localizer(language).say(explanation)


def totals_view(boompje: Boompje, localizer: Localizer) -> TotalsView | None:
    totals = boompje.totals
    return TotalsView(totals.scores, totals.dames, localizer.text(totals.accepted)) if totals else None


def warning_views(boompje: Boompje, superseded: bool, localizer: Localizer) -> list[WarningView]:
    cautions = [*boompje.cautions, *([SUPERSEDED] if superseded else [])]
    return [localizer.warning(caution, boompje.number) for caution in cautions if not boompje.void]


def tiebreak_table_view(boompje: Boompje, superseded: bool) -> TiebreakTableView | None:
    terms, outcome = boompje.tiebreak, boompje.outcome
    if terms is None or outcome is None:
        return None
    sudden_death = boompje.status == "open" and boompje.deals >= terms.deals
    return TiebreakTableView(
        boompje.round, terms.contenders, outcome.still_in, outcome.winner, sudden_death, superseded
    )


def struck_lines(season: Season, boompje: Boompje) -> list[StruckLine]:
    struck_by = {
        one.event.line: number
        for number, one in season.corrections.items()
        if isinstance(one.event, LineVoided) and one.event.boompje == boompje.number
    }
    return [
        StruckLine(line.number, written_entry(line.entry), struck_by[line.number])
        for line in boompje.lines
        if line.void
    ]


def _view(
    season: Season,
    boompje: Boompje,
    uncounted: set[tuple[int | None, int]],
    superseded: bool,
    position: int,
    localizer: Localizer,
) -> BoompjeView:
    closed, barred_from = season.is_closed(boompje), barred(boompje.rules.tariff, boompje.rows)
    takes_deal = boompje.status == "open" or (boompje.lacks_a_deal and not (closed or boompje.void))
    next_deal = boompje.deals + 1 if takes_deal and not superseded else None
    return BoompjeView(
        number=boompje.number,
        date=boompje.date,
        round=None if boompje.tiebreak else boompje.round,
        table=boompje.table,
        status=boompje.status,
        position=position,
        warnings=warning_views(boompje, superseded, localizer),
        seats=seat_views(boompje, uncounted, localizer),
        lines=[line_view(boompje, row, localizer) for row in boompje.rows],
        totals=totals_view(boompje, localizer),
        deals=boompje.deals,
        deals_to_play=boompje.length,
        next_deal=next_deal,
        next_dealer=dealer_after(boompje.players, boompje.rows) if next_deal else None,
        scorekeeper=boompje.players[boompje.scorekeeper_seat - 1],
        barred_from_pico=barred_from.get(PICO, []),
        noted_dames=boompje.noted_dames,
        finish_reason=localizer.text(boompje.finish.reason) if boompje.finish else None,
        day_closed=closed,
        tiebreak=tiebreak_table_view(boompje, superseded),
        barred=barred_from,
        next_counts_double=bool(boompje.rows) and boompje.rows[-1].doubles_next,
    )
