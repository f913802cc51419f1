"""Writing on a boompje's sheet."""

from typing import Annotated

from domain.club.context import Context, check_seated
from domain.core.facts import Event, Form
from domain.core.fields import about, check_within, within
from domain.core.glossary import DamesBySeat, Scores
from domain.core.lines import check_deal_number, next_line
from domain.core.messages import say
from domain.core.refusals import Conflict, Forbidden, Impossible, check_length
from domain.league.events import play as e
from domain.season.boompje import Boompje, Totals, imbalances
from domain.season.calendar import ReasonForm
from domain.season.points import place_points
from domain.season.rules import MAX_DEALS
from domain.season.standings.championship import championship
from domain.season.state import Season
from domain.wiezen.entries import ends_deal
from domain.wiezen.forms import BY_SEAT, SCORE, DealForm, EntryForm, PenaltyForm, Table, read_deal, read_penalty
from domain.wiezen.scoring import PerSeat
from domain.wiezen.sheet import check_not_barred, repeated_penalty
from domain.wiezen.tariff import DAMES, PLAYERS

MAX_LINES = 500
DAMES_CAUGHT = within(0, DAMES * MAX_DEALS)  # by one player on one sheet


class TotalsForm(Form, frozen=True):
    """In seat order. Without `dames`, those already known for the table stand.

    With `accept_reason` the board takes a sheet that does not add up.
    """

    scores: Annotated[Scores, BY_SEAT, SCORE]
    dames: Annotated[DamesBySeat | None, BY_SEAT, DAMES_CAUGHT] = None
    supersede: Annotated[bool, about("Needed if the sheet has lines: the totals then count in their place.")] = False
    accept_reason: Annotated[
        str | None, about("Why totals that do not add up are taken as they are. Only the board may.")
    ] = None


class ScorekeeperForm(Form, frozen=True):
    """Without `member`, the sheet goes to the next seat."""

    member: Annotated[int | None, about("Who keeps the score from now on. Left out: the next seat.", 3)] = None


class DamesNoteForm(Form, frozen=True):
    """In seat order. All zeros take the note back."""

    dames: Annotated[DamesBySeat, BY_SEAT, DAMES_CAUGHT]


def record_deal(season: Season, number: int, form: DealForm | EntryForm) -> list[Event]:
    boompje = season.boompje(number)
    deal = read_deal(season.rules.tariff, boompje.table_after(boompje.rows), form)
    _check_takes_deal(season, boompje)
    check_deal_number(form.deal, boompje.deals + 1)
    check_not_barred(season.rules.tariff, boompje.rows, deal)
    recorded = e.TiebreakDealRecorded if boompje.tiebreak else e.DealRecorded
    return [recorded(number, new_line(boompje), deal), *finish_if_complete(boompje, boompje.deals + ends_deal(deal))]


def record_penalty(season: Season, context: Context, number: int, form: PenaltyForm | EntryForm) -> list[Event]:
    boompje = season.boompje(number)
    penalty = read_penalty(season.rules.tariff, table_for_penalty(boompje), context, form)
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
    line = new_line(boompje)
    context.warnings.extend(repeated_penalty(boompje.rows_before(before), penalty, line))
    finished = finish_if_complete(boompje, boompje.deals + 1) if penalty.ends_deal else []
    return [e.PenaltyRecorded(number, line, penalty, before), *finished]


def table_for_penalty(boompje: Boompje) -> Table:
    """After the finish, a penalty belongs to the last deal, and so does who sat out."""
    if boompje.finish and boompje.rows and not boompje.lacks_a_deal:
        return Table(boompje.players, boompje.rows[-1].line.entry.sat_out)
    return boompje.table_after(boompje.rows)


def record_totals(season: Season, context: Context, number: int, form: TotalsForm) -> list[Event]:
    boompje = season.boompje(number)
    known = tuple(boompje.dames_owed.get(member, 0) for member in boompje.players)
    dames = known if form.dames is None else form.dames
    totals = read_totals(
        context,
        form.scores,
        dames,
        len(boompje.lines),
        form.accept_reason,
        seats=len(known),
        zero_sum=season.rules.zero_sum,
    )
    _check_open(season, boompje)
    check_no_tiebreak(boompje)
    if boompje.rows and not form.supersede:
        raise Conflict(
            "sheet_has_lines", "This sheet has lines. Say that the totals supersede them.", field="supersede"
        ).plainly(say("Deals are on this sheet already. Tick the box if these totals replace them."))
    return [e.TotalsRecorded(number, totals), e.BoompjeFinished(number, None)]


def finish_early(season: Season, context: Context, number: int, form: ReasonForm) -> list[Event]:
    boompje, reason = season.boompje(number), context.remark(form.reason)
    _check_open(season, boompje)
    check_no_tiebreak(boompje)
    if not boompje.deals:
        size = len(boompje.players)
        message = say(
            "No deal has been written down, so all are level and each gets {points} points. "
            "If the table did not play, ask the board to make it void instead.",
            points=str(place_points(season.rules, size, 1, size)),
        )
        context.warn("no_deals", message)
    return [e.BoompjeFinished(number, reason)]


def hand_on_sheet(season: Season, number: int, form: ScorekeeperForm) -> list[Event]:
    boompje = season.boompje(number)
    check_seated(boompje.players, [form.member], "member")
    _check_open(season, boompje)
    seat = (
        boompje.scorekeeper_seat % len(boompje.players) + 1
        if form.member is None
        else boompje.players.index(form.member) + 1
    )
    return [] if seat == boompje.scorekeeper_seat else [e.ScorekeeperChanged(number, seat)]


def note_dames(season: Season, number: int, form: DamesNoteForm) -> list[Event]:
    boompje = season.boompje(number)
    _check_dames(form.dames, len(boompje.players))
    _check_open(season, boompje)
    return [e.DamesNoted(number, form.dames)]


def renew_pass(season: Season, number: int) -> list[Event]:
    check_not_void(season.boompje(number))
    return [e.PassRenewed(number)]


def read_totals(
    context: Context,
    scores: PerSeat,
    dames: PerSeat,
    superseded: int,
    accept_reason: str | None,
    *,
    seats: int = PLAYERS,
    zero_sum: bool = True,
) -> Totals:
    check_length("scores", scores, seats)
    check_within("scores", scores, SCORE)
    _check_dames(dames, seats)
    wrong = imbalances(scores, dames, zero_sum)
    if not wrong:
        return Totals(scores, dames, superseded, None)
    if accept_reason is None:
        raise Impossible(
            "totals_unbalanced",
            "{cause} Check the sheet. The board can accept it as it is, with a reason.",
            field="scores" if wrong[0].code == "scores_not_zero" else "dames",
            cause=wrong[0].message,
        )
    if not context.by_board:
        raise Forbidden("wrong_role", "Only the board can accept a sheet that does not add up.", field="accept_reason")
    return Totals(scores, dames, superseded, context.remark(accept_reason, "accept_reason"))


def new_line(boompje: Boompje) -> int:
    if len(boompje.lines) >= MAX_LINES:
        raise Conflict("too_many_lines", "A sheet can hold {most} lines.", most=MAX_LINES)
    return next_line(boompje.lines)


def finish_if_complete(boompje: Boompje, deals: int) -> list[Event]:
    last_deal = boompje.deals < deals == boompje.length
    return [e.BoompjeFinished(boompje.number, None)] if last_deal and not (boompje.tiebreak or boompje.finish) else []


def check_not_void(boompje: Boompje) -> None:
    if boompje.void:
        raise Conflict("boompje_void", "Boompje {boompje} is void.", boompje=boompje.number)


def _check_dames(dames: PerSeat, seats: int) -> None:
    check_length("dames", dames, seats)
    check_within("dames", dames, DAMES_CAUGHT)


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
    if boompje.lacks_a_deal and not (boompje.void or season.is_closed(boompje)):
        return
    _check_open(season, boompje)
    if not boompje.tiebreak and boompje.deals >= boompje.length:
        raise Conflict("boompje_full", "This boompje has all its deals. Finish it, or void a line first.")


def check_no_tiebreak(boompje: Boompje) -> None:
    if boompje.tiebreak:
        raise Conflict(
            "tiebreak_needs_deals", "A tiebreak is entered deal by deal, and ends when one contender is left."
        )
