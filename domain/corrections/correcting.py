"""Correcting what was written down. What a correction makes irregular is warned of, and not refused."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, assert_never

from msgspec.structs import replace

from domain.club.context import Context, check_distinct, check_seated
from domain.core.corrections import CorrectionForm, CorrectionInfo, Undo, nothing_to_change
from domain.core.facts import Event, Part
from domain.core.fields import about
from domain.core.glossary import (
    DRAWN_OUT,
    NEW_ENTRY,
    OWN_RULES,
    Boompje,
    DamesBySeat,
    Date,
    Guest,
    Line,
    Member,
    PointsExact,
    Result,
    Round,
    Scores,
)
from domain.core.lines import check_deal_of_line, find_line, line_to_correct
from domain.core.mentions import boompjes_named, members_named
from domain.core.messages import say
from domain.core.refusals import Conflict, Forbidden, Impossible, check_range
from domain.core.staleness import Basis, rests_on
from domain.corrections.events import (
    BoompjeRestored,
    BoompjeVoided,
    GuestCorrected,
    LineCorrected,
    LineInserted,
    LineReplaced,
    LineVoided,
    RulesAmended,
    TotalsReplaced,
    amend_rules,
    check_beside_totals,
    mend_draw_outs,
    mend_result,
    reopen,
    reseat,
    restore,
)
from domain.corrections.imports import UndoImport, undo_import
from domain.corrections.unchanged import warn_of_unchanged
from domain.corrections.undo import undo
from domain.season import boompje, parts
from domain.season.attendance import admit
from domain.season.draw.rounds import check_drawn_out
from domain.season.evolve import with_pending
from domain.season.rules import MAX_DEALS, RulesForm, amended
from domain.season.sheets.lines import (
    DAMES_CAUGHT,
    check_not_void,
    deal_at,
    doubled_lines,
    finish_if_complete,
    new_line,
    read_totals,
)
from domain.season.state import Season, SeasonEvent
from domain.wiezen.entries import Entry, Penalty, ends_deal
from domain.wiezen.forms import BY_SEAT, SCORE, EntryForm, Table, read_entry
from domain.wiezen.tariff import DAMES


class ReplaceLine(CorrectionForm, frozen=True, tag="replace_line"):
    boompje: Boompje
    line: Line
    entry: Annotated[EntryForm, NEW_ENTRY]


class VoidLine(CorrectionForm, frozen=True, tag="void_line"):
    boompje: Boompje
    line: Line


class InsertLine(CorrectionForm, frozen=True, tag="insert_line"):
    """In front of line `before`, or else at the end."""

    boompje: Boompje
    entry: Annotated[EntryForm, NEW_ENTRY]
    before: Annotated[int | None, about("The line that it precedes. Left out: it is last.")] = None


class ReplaceTotals(CorrectionForm, frozen=True, tag="replace_totals"):
    """Without `dames`, they stay. `accept` takes totals that do not add up."""

    boompje: Boompje
    scores: Annotated[Scores, BY_SEAT, SCORE]
    dames: Annotated[DamesBySeat | None, BY_SEAT, DAMES_CAUGHT] = None
    accept: Annotated[bool, about("Takes totals that do not add up.")] = False


class ReplacePlayer(CorrectionForm, frozen=True, tag="replace_player"):
    """`by` sat in `member`'s seat. If `by` was written elsewhere in the round, `member` takes that place."""

    boompje: Boompje
    member: Member
    by: Annotated[int, about("The member who really sat there.")]


class VoidBoompje(CorrectionForm, frozen=True, tag="void_boompje"):
    boompje: Boompje


class RestoreBoompje(CorrectionForm, frozen=True, tag="restore_boompje"):
    boompje: Boompje


class ReopenBoompje(CorrectionForm, frozen=True, tag="reopen_boompje"):
    boompje: Boompje


class MendDrawOuts(CorrectionForm, frozen=True, tag="mend_draw_outs"):
    date: Date
    round: Round
    drawn_out: Annotated[tuple[int, ...], DRAWN_OUT]


class AmendRules(CorrectionForm, frozen=True, tag="amend_rules"):
    rules: Annotated[RulesForm, OWN_RULES]


class MendGuest(CorrectionForm, frozen=True, tag="mend_guest"):
    """Whether someone plays this season as a guest, unranked."""

    member: Member
    guest: Guest


class ReplaceResult(CorrectionForm, frozen=True, tag="replace_result"):
    """Corrects an imported result. `points_exact` is written as "6" or "19/3"."""

    result: Result
    points_exact: PointsExact | None = None
    dames: Annotated[int | None, about("How many dames were caught. Left out: as it was.")] = None


class VoidResult(CorrectionForm, frozen=True, tag="void_result"):
    result: Result


LineCorrection = ReplaceLine | VoidLine | InsertLine
SheetCorrection = LineCorrection | ReplaceTotals | ReplacePlayer | VoidBoompje | RestoreBoompje | ReopenBoompje
Correction = SheetCorrection | MendDrawOuts | AmendRules | MendGuest | ReplaceResult | VoidResult | UndoImport | Undo


def correct(season: Season, context: Context, form: Correction, dispute: int | None = None) -> list[Event]:
    if not context.by_board:
        _check_scorer_may(season, form)
    undoes = form.correction if isinstance(form, Undo) else None
    info = CorrectionInfo(len(season.corrections) + 1, context.remark(form.reason), undoes, dispute)
    events = _events(season, context, info, form)
    for event in events if season.merges else ():  # an old seat or draw-out must not bring a merged number back
        seated = season.boompjes[event.boompje].players if isinstance(event, BoompjeRestored) else ()
        for member in season.merges.keys() & {*members_named(event), *seated}:
            context.members[member].check_not_merged()
    if isinstance(events[0], RulesAmended):
        warn_of_unchanged(season, with_pending(season, events), context)
    if number := boompje_of_lines(season, form):
        before, after = season.boompje(number), with_pending(season, events).boompje(number)
        context.warnings.extend(doubled_lines(before, after))
        _warn_of_doubled_deal(season, context, events[0], before, after)
    return events


def boompje_of_lines(season: Season, form: Correction) -> int | None:
    """The boompje whose lines a correction would correct, if that is what it does."""
    if isinstance(form, LineCorrection):
        return form.boompje
    applied = season.corrections.get(form.correction) if isinstance(form, Undo) else None
    return applied.event.boompje if applied and isinstance(applied.event, LineCorrected) else None


def on_corrections(forms: Sequence[Correction], *besides: Part) -> Basis[Season]:
    def changed(season: Season, event: SeasonEvent) -> bool:
        return rests_on(*besides, *(part for form in forms for part in _parts_read(season, form)))(season, event)

    return changed


def _warn_of_doubled_deal(
    season: Season, context: Context, event: Event, before: boompje.Boompje, after: boompje.Boompje
) -> None:
    """A struck deal was often written again at the end, and a correction that got no answer is often sent again."""
    if after.deals <= before.deals or not isinstance(event, LineReplaced | LineInserted):
        return
    struck = {line.number for line in before.lines if line.void}
    place = event.before if isinstance(event, LineInserted) else event.line
    if place in struck and after.deals > after.length and not after.tiebreak:
        message = say(
            "This sheet has all its deals, so {deals} would count and not {length}. "
            "If the struck deal was written again, it would count twice.",
            deals=after.deals,
            length=after.length,
        )
        context.warn("sheet_full", message)
    if isinstance(event, LineInserted) and (twin := _inserted_before(season, event)):
        context.warn("inserted_before", say("The same deal was inserted here before, as line {line}.", line=twin))


def _inserted_before(season: Season, new: LineInserted) -> int | None:
    in_force = {row.line.number: _as_played(row.line.entry) for row in season.boompje(new.boompje).rows}
    inserted = (one.event for one in season.corrections.values() if isinstance(one.event, LineInserted))
    here = (one.line for one in inserted if (one.boompje, one.before) == (new.boompje, new.before))
    return next((line for line in here if in_force.get(line) == _as_played(new.entry)), None)


def _as_played(entry: Entry) -> Entry:
    """Without what differs when the same form is read twice."""
    return replace(entry, sat_out=None, note=None) if isinstance(entry, Penalty) else replace(entry, sat_out=None)


def _events(season: Season, context: Context, info: CorrectionInfo, form: Correction) -> list[Event]:
    match form:
        case UndoImport():
            return undo_import(season, context, info, form.position)
        case Undo():
            return undo(season, info, form.correction)
        case ReplaceLine() | VoidLine() | InsertLine():
            return _correct_line(season.named_boompje(form.boompje), context, info, form)
        case ReplaceTotals():
            return [_replace_totals(season.named_boompje(form.boompje), context, info, form)]
        case ReplacePlayer():
            boompje = season.named_boompje(form.boompje)
            check_seated(boompje.players, [form.member], "member")
            check_distinct([form.member, context.member(form.by, "by").number], "by")
            return [
                *admit(season, context, [form.by]),
                reseat(season, info, boompje, (form.member, form.by)),
            ]
        case VoidBoompje():
            check_not_void(season.named_boompje(form.boompje))
            return [BoompjeVoided(info, form.boompje)]
        case RestoreBoompje():
            return [restore(season, info, season.named_boompje(form.boompje))]
        case ReopenBoompje():
            return [reopen(info, season.named_boompje(form.boompje))]
        case MendDrawOuts():
            return _correct_draw_outs(season, context, info, form)
        case AmendRules():
            if (rules := amended(season.rules, form.rules)) == season.rules:
                raise nothing_to_change()
            return [amend_rules(season, info, rules)]
        case MendGuest():
            if (context.member(form.member).number in season.guests) == form.guest:
                raise nothing_to_change()
            return [GuestCorrected(info, form.member, form.guest)]
        case ReplaceResult() | VoidResult():
            return [_correct_result(season, info, form)]


def _check_scorer_may(season: Season, form: Correction) -> None:
    number = boompje_of_lines(season, form)
    if number is None:
        raise Forbidden("wrong_role", "Only the board can make this correction.")
    if season.is_closed(season.named_boompje(number)):
        raise Forbidden("wrong_role", "The day is closed, so this takes a correction by the board.")


def _correct_line(
    boompje: boompje.Boompje, context: Context, info: CorrectionInfo, form: LineCorrection
) -> list[Event]:
    check_not_void(boompje)
    if isinstance(form, InsertLine):
        entry = read_entry(
            boompje.rules.tariff, boompje.table_after(boompje.rows_before(form.before)), context, form.entry
        )
        if form.before is not None:
            find_line(boompje.lines, form.before, "before")
        check_deal_of_line(form.entry.deal, deal_at(boompje, form.before))
        inserted = LineInserted(info, boompje.number, new_line(boompje), entry, form.before)
        check_beside_totals(boompje, inserted.line, entry)
        return [inserted, *finish_if_complete(boompje, boompje.deals + ends_deal(entry))]
    line = line_to_correct(boompje.lines, form.line)
    if isinstance(form, VoidLine):
        check_beside_totals(boompje, line.number, None)
        return [LineVoided(info, boompje.number, line.number)]
    entry = read_entry(boompje.rules.tariff, Table(boompje.players, line.entry.sat_out), context, form.entry)
    check_deal_of_line(form.entry.deal, deal_at(boompje, line.number))
    check_beside_totals(boompje, line.number, entry)
    if entry == line.entry and not boompje.lacks_bidder(line.number):
        raise nothing_to_change()
    deals = boompje.deals + ends_deal(entry) - ends_deal(line.entry)
    return [LineReplaced(info, boompje.number, line.number, entry), *finish_if_complete(boompje, deals)]


def _replace_totals(boompje: boompje.Boompje, context: Context, info: CorrectionInfo, form: ReplaceTotals) -> Event:
    check_not_void(boompje)
    old = boompje.totals
    if old is None:
        raise Conflict("no_totals", "This sheet has no paper totals. Mend its lines, or reopen it and enter totals.")
    dames = old.dames if form.dames is None else form.dames
    if (form.scores, dames) == (old.scores, old.dames):
        raise nothing_to_change()
    totals = read_totals(
        context,
        form.scores,
        dames,
        old.lines_superseded,
        form.reason if form.accept else None,
        seats=len(boompje.players),
        zero_sum=boompje.rules.zero_sum,
    )
    return TotalsReplaced(info, boompje.number, totals)


def _correct_draw_outs(season: Season, context: Context, info: CorrectionInfo, form: MendDrawOuts) -> list[Event]:
    members = [context.member(member, "drawn_out").number for member in check_distinct(form.drawn_out, "drawn_out")]
    check_drawn_out(members)
    round = season.rounds.get((form.date, form.round))
    if round is None or form.date not in season.days:
        raise Impossible(
            "unknown_round",
            "Round {round} of {date} has not been drawn.",
            field="round",
            round=form.round,
            date=form.date,
        )
    return [*admit(season, context, members), mend_draw_outs(season, info, round, members)]


def _correct_result(season: Season, info: CorrectionInfo, form: ReplaceResult | VoidResult) -> Event:
    result = season.results.get(form.result)
    if result is None:
        raise Impossible("unknown_result", "There is no imported result {result}.", field="result", result=form.result)
    if isinstance(form, VoidResult):
        return mend_result(season, info, result, result.points, result.dames, void=True)
    points = result.points if form.points_exact is None else _written_points(season, form.points_exact)
    dames = result.dames if form.dames is None else form.dames
    check_range("dames", dames, 0, DAMES * MAX_DEALS)
    return mend_result(season, info, result, points, dames, void=False)


def _written_points(season: Season, text: str) -> Fraction:
    most = max(season.rules.points_of_places(size)[0] for size in season.rules.table_sizes)
    if written := re.fullmatch(r"([0-9]{1,5})(?:/([1-9][0-9]?))?", text):
        points = Fraction(int(written[1]), int(written[2] or 1))
        if points <= most:
            return points
    raise Impossible(
        "invalid_points", "Write points from 0 to {most}, such as 6 or 19/3.", field="points_exact", most=most
    ).plainly(say("Type points from 0 to {most}.", most=most))


def _parts_read(season: Season, form: Correction) -> list[Part]:
    match form:
        case ReplacePlayer():  # it may swap with another table of the round, or with a draw-out
            return [parts.sheet(form.boompje), parts.RULES, parts.day(season.named_boompje(form.boompje).date)]
        case ReplaceLine() | VoidLine() | InsertLine() | ReplaceTotals():
            return [parts.sheet(form.boompje), parts.RULES]
        case VoidBoompje() | RestoreBoompje() | ReopenBoompje():
            return [parts.sheet(form.boompje), parts.RULES]
        case MendDrawOuts():
            return [parts.day(form.date)]
        case AmendRules():
            return [parts.RULES]
        case MendGuest():
            return [parts.guest(form.member)]
        case ReplaceResult() | VoidResult():
            return [parts.result(form.result)]
        case UndoImport():
            made = season.imports.get(form.position)
            return [parts.import_at(form.position), *(made.contents() if made else ())]
        case Undo():
            applied = season.corrections.get(form.correction)
            sheets = [parts.sheet(one) for one in boompjes_named(applied.event)] if applied else []
            return [parts.correction(form.correction), *sheets, *([parts.RULES] if sheets else ())]
        case _:
            assert_never(form)
