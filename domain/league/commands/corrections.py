"""Correcting what was written down. What a correction makes irregular is accepted, and shows as a warning."""

import re
from fractions import Fraction

from domain.club.context import Context, check_distinct, check_seated
from domain.core.corrections import CorrectionInfo, Undo, nothing_to_change
from domain.core.facts import Event
from domain.core.lines import check_deal_of_line, find_line, line_to_correct
from domain.core.mentions import members_named
from domain.core.messages import say, say_count
from domain.core.refusals import Conflict, Forbidden, Impossible, check_range
from domain.league.commands import correction_events
from domain.league.commands import correction_forms as f
from domain.league.commands.undo import undo
from domain.league.events import corrections as e
from domain.league.imports.undoing import undo_import
from domain.season.attendance import admit
from domain.season.boompje import Boompje
from domain.season.draw.rounds import check_drawn_out
from domain.season.evolve import with_pending
from domain.season.rules import MAX_DEALS, Rulebook, amended
from domain.season.sheets.lines import check_not_void, finish_if_complete, new_line, read_totals
from domain.season.state import Season
from domain.wiezen.entries import ends_deal
from domain.wiezen.forms import Table, read_entry
from domain.wiezen.tariff import DAMES


def correct(season: Season, context: Context, form: f.Correction, dispute: int | None = None) -> list[Event]:
    if not context.by_board:
        _check_scorer_may(season, form)
    undoes = form.correction if isinstance(form, Undo) else None
    info = CorrectionInfo(len(season.corrections) + 1, context.remark(form.reason), undoes, dispute)
    events = _events(season, context, info, form)
    for event in events if season.merges else ():  # an old seat or draw-out must not bring a merged number back
        seated = season.boompjes[event.boompje].players if isinstance(event, e.BoompjeRestored) else ()
        for member in season.merges.keys() & {*members_named(event), *seated}:
            context.members[member].check_not_merged()
    if number := boompje_of_lines(season, form):
        _warn_of_doubled_lines(context, season.boompje(number), with_pending(season, events).boompje(number))
    return events


def _warn_of_doubled_lines(context: Context, before: Boompje, after: Boompje) -> None:
    """What would block as a new line blocks as a correction too. What the sheet had already was confirmed then."""
    known = {(one.code, one.line) for one in before.cautions}
    context.warnings.extend(one for one in after.cautions if one.blocks and (one.code, one.line) not in known)


def _events(season: Season, context: Context, info: CorrectionInfo, form: f.Correction) -> list[Event]:
    match form:
        case f.UndoImport():
            return undo_import(season, context, info, form.position)
        case Undo():
            return undo(season, info, form.correction)
        case f.ReplaceLine() | f.VoidLine() | f.InsertLine():
            return _correct_line(season.named_boompje(form.boompje), context, info, form)
        case f.ReplaceTotals():
            return [_replace_totals(season.named_boompje(form.boompje), context, info, form)]
        case f.ReplacePlayer():
            boompje = season.named_boompje(form.boompje)
            check_seated(boompje.players, [form.member], "member")
            check_distinct([form.member, context.member(form.by, "by").number], "by")
            return [
                *admit(season, context, [form.by]),
                correction_events.reseat(season, info, boompje, (form.member, form.by)),
            ]
        case f.VoidBoompje():
            check_not_void(season.named_boompje(form.boompje))
            return [e.BoompjeVoided(info, form.boompje)]
        case f.RestoreBoompje():
            return [correction_events.restore(season, info, season.named_boompje(form.boompje))]
        case f.ReopenBoompje():
            return [correction_events.reopen(info, season.named_boompje(form.boompje))]
        case f.MendDrawOuts():
            return _correct_draw_outs(season, context, info, form)
        case f.AmendRules():
            if (rules := amended(season.rules, form.rules)) == season.rules:
                raise nothing_to_change()
            _warn_of_old_scale(season, context, rules)
            return [correction_events.amend_rules(season, info, rules)]
        case f.MendGuest():
            if (context.member(form.member).number in season.guests) == form.guest:
                raise nothing_to_change()
            return [e.GuestCorrected(info, form.member, form.guest)]
        case f.ReplaceResult() | f.VoidResult():
            return [_correct_result(season, info, form)]


def boompje_of_lines(season: Season, form: f.Correction) -> int | None:
    """The boompje whose lines a correction would correct, if that is what it does."""
    if isinstance(form, f.LineCorrection):
        return form.boompje
    applied = season.corrections.get(form.correction) if isinstance(form, Undo) else None
    return applied.event.boompje if applied and isinstance(applied.event, e.LineCorrected) else None


def _check_scorer_may(season: Season, form: f.Correction) -> None:
    number = boompje_of_lines(season, form)
    if number is None:
        raise Forbidden("wrong_role", "Only the board can make this correction.")
    if season.is_closed(season.named_boompje(number)):
        raise Forbidden("wrong_role", "The day is closed, so this takes a correction by the board.")


def _correct_line(boompje: Boompje, context: Context, info: CorrectionInfo, form: f.LineCorrection) -> list[Event]:
    check_not_void(boompje)
    if isinstance(form, f.InsertLine):
        entry = read_entry(
            boompje.rules.tariff, boompje.table_after(boompje.rows_before(form.before)), context, form.entry
        )
        if form.before is not None:
            find_line(boompje.lines, form.before, "before")
        check_deal_of_line(form.entry.deal, _deal_at(boompje, form.before))
        inserted = e.LineInserted(info, boompje.number, new_line(boompje), entry, form.before)
        correction_events.check_beside_totals(boompje, inserted.line, entry)
        return [inserted, *finish_if_complete(boompje, boompje.deals + ends_deal(entry))]
    line = line_to_correct(boompje.lines, form.line)
    if isinstance(form, f.VoidLine):
        correction_events.check_beside_totals(boompje, line.number, None)
        return [e.LineVoided(info, boompje.number, line.number)]
    entry = read_entry(boompje.rules.tariff, Table(boompje.players, line.entry.sat_out), context, form.entry)
    check_deal_of_line(form.entry.deal, _deal_at(boompje, line.number))
    correction_events.check_beside_totals(boompje, line.number, entry)
    if entry == line.entry:
        raise nothing_to_change()
    deals = boompje.deals + ends_deal(entry) - ends_deal(line.entry)
    return [e.LineReplaced(info, boompje.number, line.number, entry), *finish_if_complete(boompje, deals)]


def _deal_at(boompje: Boompje, line: int | None) -> int:
    return 1 + sum(ends_deal(row.line.entry) for row in boompje.rows_before(line))


def _replace_totals(boompje: Boompje, context: Context, info: CorrectionInfo, form: f.ReplaceTotals) -> Event:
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
    return e.TotalsReplaced(info, boompje.number, totals)


def _correct_draw_outs(season: Season, context: Context, info: CorrectionInfo, form: f.MendDrawOuts) -> list[Event]:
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
    return [*admit(season, context, members), correction_events.draw_outs(season, info, round, members)]


def _warn_of_old_scale(season: Season, context: Context, rules: Rulebook) -> None:
    imported = sum(not result.void for result in season.results.values())
    if imported and (rules.place_points, rules.ties) != (season.rules.place_points, season.rules.ties):
        message = say_count(
            "{count} result was imported as points only, and keeps the points of the old scale.",
            "{count} results were imported as points only, and keep the points of the old scale.",
            imported,
        )
        context.warn("results_on_old_scale", message)


def _correct_result(season: Season, info: CorrectionInfo, form: f.ReplaceResult | f.VoidResult) -> Event:
    result = season.results.get(form.result)
    if result is None:
        raise Impossible("unknown_result", "There is no imported result {result}.", field="result", result=form.result)
    if isinstance(form, f.VoidResult):
        return correction_events.result(season, info, result, result.points, result.dames, void=True)
    points = result.points if form.points_exact is None else _written_points(season, form.points_exact)
    dames = result.dames if form.dames is None else form.dames
    check_range("dames", dames, 0, DAMES * MAX_DEALS)
    return correction_events.result(season, info, result, points, dames, void=False)


def _written_points(season: Season, text: str) -> Fraction:
    most = max(season.rules.points_of_places(size)[0] for size in season.rules.table_sizes)
    if written := re.fullmatch(r"([0-9]{1,5})(?:/([1-9][0-9]?))?", text):
        points = Fraction(int(written[1]), int(written[2] or 1))
        if points <= most:
            return points
    raise Impossible(
        "invalid_points", "Write points from 0 to {most}, such as 6 or 19/3.", field="points_exact", most=most
    ).plainly(say("Type points from 0 to {most}.", most=most))
