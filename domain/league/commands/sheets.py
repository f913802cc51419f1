"""Writing on a boompje's sheet."""

from domain.context import Context, check_seated
from domain.facts import Event, Form
from domain.league.boompje import Boompje, imbalances
from domain.league.championship import championship
from domain.league.commands.days import ReasonForm
from domain.league.events import play as e
from domain.league.rules import MAX_DEALS
from domain.league.season import Season
from domain.lines import check_deal_number, next_line
from domain.refusals import Conflict, Forbidden, Impossible, check_length, check_range
from domain.wiezen.entries import DAMES, ends_deal
from domain.wiezen.forms import DealForm, PenaltyForm, read_deal, read_penalty
from domain.wiezen.scoring import PerSeat
from domain.wiezen.sheet import check_pico

MAX_LINES = 500
MAX_SCORE = 100_000


class TotalsForm(Form, frozen=True):
    """In seat order. Without `dames`, those already known for the table stand.

    With `accept_reason` the board takes a sheet that does not add up.
    """

    scores: tuple[int, ...]
    dames: tuple[int, ...] | None = None
    supersede: bool = False
    accept_reason: str | None = None


class ScorekeeperForm(Form, frozen=True):
    """Without `member`, the sheet goes to the next seat."""

    member: int | None = None


class DamesNoteForm(Form, frozen=True):
    """In seat order. Four zeros take the note back."""

    dames: tuple[int, ...]


def record_deal(season: Season, number: int, form: DealForm) -> list[Event]:
    boompje = season.boompje(number)
    deal = read_deal(season.rules.tariff, boompje.players, form)
    _check_takes_deal(season, boompje)
    check_deal_number(form.deal, boompje.deals + 1)
    check_pico(boompje.rows, season.rules.pico_losses, deal)
    recorded = e.TiebreakDealRecorded if boompje.tiebreak else e.DealRecorded
    return [recorded(number, new_line(boompje), deal), *finish_if_complete(boompje, boompje.deals + 1)]


def record_penalty(season: Season, context: Context, number: int, form: PenaltyForm) -> list[Event]:
    boompje = season.boompje(number)
    penalty = read_penalty(season.rules.tariff, boompje.players, context, form)
    before = None
    if penalty.ends_deal:
        _check_takes_deal(season, boompje)
    else:
        _check_in_force(season, boompje)
        if boompje.status == "finished" and season.is_closed(boompje):
            raise Conflict("day_closed", "The day is closed, so this takes a correction by the board.")
        if boompje.outcome and boompje.status == "finished":
            # It belongs to the deciding deal, and must be counted before that deal decides.
            deals = [row for row in boompje.rows[: boompje.outcome.rows_counted] if ends_deal(row.line.entry)]
            before = deals[-1].line.number if deals else None
    check_deal_number(form.deal, boompje.deals + 1)
    finished = finish_if_complete(boompje, boompje.deals + 1) if penalty.ends_deal else []
    return [e.PenaltyRecorded(number, new_line(boompje), penalty, before), *finished]


def record_totals(season: Season, context: Context, number: int, form: TotalsForm) -> list[Event]:
    boompje = season.boompje(number)
    known = tuple(boompje.dames_owed.get(member, 0) for member in boompje.players)
    dames = known if form.dames is None else form.dames
    totals = read_totals(context, form.scores, dames, len(boompje.lines), form.accept_reason)
    _check_open(season, boompje)
    check_no_tiebreak(boompje)
    if boompje.rows and not form.supersede:
        raise Conflict(
            "sheet_has_lines", "This sheet has lines. Say that the totals supersede them.", field="supersede"
        )
    return [e.TotalsRecorded(number, totals), e.BoompjeFinished(number, None)]


def finish_early(season: Season, context: Context, number: int, form: ReasonForm) -> list[Event]:
    boompje, reason = season.boompje(number), context.remark(form.reason)
    _check_open(season, boompje)
    check_no_tiebreak(boompje)
    return [e.BoompjeFinished(number, reason)]


def hand_on_sheet(season: Season, number: int, form: ScorekeeperForm) -> list[Event]:
    boompje = season.boompje(number)
    check_seated(boompje.players, [form.member], "member")
    _check_open(season, boompje)
    seat = boompje.scorekeeper_seat % 4 + 1 if form.member is None else boompje.players.index(form.member) + 1
    return [] if seat == boompje.scorekeeper_seat else [e.ScorekeeperChanged(number, seat)]


def note_dames(season: Season, number: int, form: DamesNoteForm) -> list[Event]:
    boompje = season.boompje(number)
    _check_dames(form.dames)
    _check_open(season, boompje)
    return [e.DamesNoted(number, form.dames)]


def read_totals(
    context: Context, scores: PerSeat, dames: PerSeat, superseded: int, accept_reason: str | None
) -> e.Totals:
    check_length("scores", scores, 4)
    for score in scores:
        check_range("scores", score, -MAX_SCORE, MAX_SCORE)
    _check_dames(dames)
    wrong = imbalances(scores, dames)
    if not wrong:
        return e.Totals(scores, dames, superseded, None)
    if accept_reason is None:
        raise Impossible(
            "totals_unbalanced",
            "{cause} Check the sheet. The board can accept it as it is, with a reason.",
            field="scores" if sum(scores) else "dames",
            cause=wrong[0].message,
        )
    if not context.by_board:
        raise Forbidden("wrong_role", "Only the board can accept a sheet that does not add up.", field="accept_reason")
    return e.Totals(scores, dames, superseded, context.remark(accept_reason, "accept_reason"))


def new_line(boompje: Boompje) -> int:
    if len(boompje.lines) >= MAX_LINES:
        raise Conflict("too_many_lines", "A sheet can hold {most} lines.", most=MAX_LINES)
    return next_line(boompje.lines)


def finish_if_complete(boompje: Boompje, deals: int) -> list[Event]:
    last_deal = boompje.deals < deals == boompje.rules.deals_per_boompje
    return [e.BoompjeFinished(boompje.number, None)] if last_deal and not (boompje.tiebreak or boompje.finish) else []


def check_not_void(boompje: Boompje) -> None:
    if boompje.void:
        raise Conflict("boompje_void", "Boompje {boompje} is void.", boompje=boompje.number)


def _check_dames(dames: PerSeat) -> None:
    check_length("dames", dames, 4)
    for count in dames:
        check_range("dames", count, 0, DAMES * MAX_DEALS)


def _check_in_force(season: Season, boompje: Boompje) -> None:
    check_not_void(boompje)
    if boompje.tiebreak and championship(season).supersedes(boompje):
        raise Conflict(
            "tiebreak_superseded", "This tiebreak is superseded: its players are no longer the ones tied for first."
        )


def _check_open(season: Season, boompje: Boompje) -> None:
    _check_in_force(season, boompje)
    if boompje.status == "finished":
        raise Conflict(
            "boompje_finished", "Boompje {boompje} is finished. A mistake takes a correction.", boompje=boompje.number
        )


def _check_takes_deal(season: Season, boompje: Boompje) -> None:
    _check_open(season, boompje)
    if not boompje.tiebreak and boompje.deals >= season.rules.deals_per_boompje:
        raise Conflict("boompje_full", "This boompje has all its deals. Finish it, or void a line first.")


def check_no_tiebreak(boompje: Boompje) -> None:
    if boompje.tiebreak:
        raise Conflict(
            "tiebreak_needs_deals", "A tiebreak is entered deal by deal, and ends when one contender is left."
        )
