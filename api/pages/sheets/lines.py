"""Writing a line on a sheet, and correcting one. Nothing is stored before its score has been shown."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.sheets.entries import menu, read_entry
from api.pages.sheets.paper import on_paper
from api.pages.sheets.sheets import to_sheet
from domain.core.corrections import Undo
from domain.core.messages import Who, say
from domain.core.refusals import NotFound
from domain.corrections.correcting import InsertLine, ReplaceLine, VoidLine
from domain.wiezen.forms import DealForm, EntryForm, PenaltyForm
from projections.season.entries import WrittenEntry
from projections.season.sheets.boompje import BoompjeView, LineView, StruckLine
from service.core.rights import Right
from service.corrections import correcting
from service.season import sheets
from service.season.seasons import SeasonAccess

SHEET = "/boompjes/{boompje}"

pages = Pages(IN_SEASON)


class Outcome(NamedTuple):
    """What a line would score. The confirm button sends `seal` back, so a form changed since is previewed again."""

    line: LineView
    seal: str


@pages.get("/boompjes/{boompje}/deal", Right.TABLE)
def ask_line(page: SeasonPage, boompje: int) -> Reply:
    return _new_line_page(page, sheets.get_boompje(page.access, boompje), None)


@pages.post("/boompjes/{boompje}/deal", Right.TABLE, restart=SHEET)
def write_line(page: SeasonPage, boompje: int) -> Reply:
    sheet = sheets.get_boompje(page.access, boompje)
    entry = read_entry(page.form, sheet)
    fields = msgspec.to_builtins(entry) | {"deal": page.form.integer("deal")}

    def write(access: SeasonAccess) -> BoompjeView:
        if entry.kind:
            return sheets.record_penalty(access, boompje, msgspec.convert(fields, PenaltyForm))
        return sheets.record_deal(access, boompje, msgspec.convert(fields, DealForm))

    if outcome := _unconfirmed(page, sheet, entry, write):
        return _new_line_page(page, sheet, outcome)
    after = write(page.access)
    if entry.kind:
        return to_sheet(page, boompje, say("The penalty is written down."))
    notice = (
        say("Deal {deal} is written down.", deal=_newest_line(after).deal)
        if page.form.text("kind") != "pass"
        else say("The pass is written down.")
    )
    return to_sheet(page, boompje, notice)


@pages.get("/boompjes/{boompje}/lines/{line}", Right.TABLE)
def ask_line_correction(page: SeasonPage, boompje: int, line: int) -> Reply:
    return _correction_page(page, sheets.get_boompje(page.access, boompje), line, None)


@pages.post("/boompjes/{boompje}/lines/{line}", Right.TABLE, restart=SHEET)
def correct_line(page: SeasonPage, boompje: int, line: int) -> Reply:
    """Another deal for a line that was struck is a new line in its place."""
    sheet = sheets.get_boompje(page.access, boompje)
    entry, reason = read_entry(page.form, sheet), page.localizer.say(say("Mended at the table."))
    struck = _struck(page, boompje, line)
    correction = (
        InsertLine(boompje, entry, line, reason=reason) if struck else ReplaceLine(boompje, line, entry, reason=reason)
    )

    def write(access: SeasonAccess) -> BoompjeView:
        return correcting.correct_at_table(access, boompje, correction)

    if outcome := _unconfirmed(page, sheet, entry, write, None if struck else line):
        return _correction_page(page, sheet, line, outcome)
    after = write(page.access)
    return to_sheet(
        page,
        boompje,
        say("Deal {deal} is mended.", deal=(_newest_line(after) if struck else line_of(after, line)).deal),
    )


@pages.post("/boompjes/{boompje}/lines/{line}/strike", Right.TABLE, restart=SHEET)
def strike_line(page: SeasonPage, boompje: int, line: int) -> Reply:
    reason = page.localizer.say(say("Struck at the table."))
    correcting.correct_at_table(page.access, boompje, VoidLine(boompje, line, reason=reason))
    return to_sheet(page, boompje, say("The line is struck."))


@pages.post("/boompjes/{boompje}/lines/{line}/restore", Right.TABLE, restart=SHEET)
def restore_line(page: SeasonPage, boompje: int, line: int) -> Reply:
    if struck := _struck(page, boompje, line):
        reason = page.localizer.say(say("Put back at the table."))
        correcting.correct_at_table(page.access, boompje, Undo(struck.correction, reason=reason))
    return to_sheet(page, boompje, say("The line is back on the sheet."))


def line_of(sheet: BoompjeView, number: int) -> LineView:
    for line in sheet.lines:
        if line.line == number:
            return line
    raise NotFound("not_found", "Line {line} is not on the sheet. It may have been struck.", line=number)


def _struck(page: SeasonPage, boompje: int, number: int) -> StruckLine | None:
    return next((one for one in sheets.get_struck_lines(page.access, boompje) if one.line == number), None)


def _newest_line(sheet: BoompjeView) -> LineView:
    return max(sheet.lines, key=lambda one: one.line)


def _unconfirmed(
    page: SeasonPage,
    sheet: BoompjeView,
    entry: EntryForm,
    write: Callable[[SeasonAccess], BoompjeView],
    line: int | None = None,
) -> Outcome | None:
    seal = sha256(msgspec.json.encode(entry)).hexdigest()[:16]
    if page.form.optional_text("seal") == seal:
        return None
    after = write(page.preview)
    if after.tiebreak and after.tiebreak.winner and after.tiebreak != sheet.tiebreak:
        page.ask(
            say(
                "This decides the tiebreak at this table: {member} wins. Check it with all players first.",
                member=Who(after.tiebreak.winner),
            )
        )
    for warning in after.warnings:
        if warning.code == "deals_over" and line is not None and after.deals > sheet.deals:
            page.ask(say("{value}", value=warning.detail))
    return Outcome(_newest_line(after) if line is None else line_of(after, line), seal)


def _new_line_page(page: SeasonPage, sheet: BoompjeView, outcome: Outcome | None) -> Reply:
    # The deal's number stays as it was first asked for, until a refusal has told that another phone moved the sheet on.
    asked = page.form.optional_integer("deal") or page.query.optional_integer("deal")
    deal = asked if asked and not page.forms.outdated else sheet.deals + 1
    read_at = page.query.optional_integer("read_at") or sheet.position
    options = menu(page, page.path, {"deal": deal, "read_at": read_at}, sheet)
    return page.render("sheets/deal.html", paper=on_paper(sheet, page), menu=options, deal=deal, outcome=outcome)


def _correction_page(page: SeasonPage, sheet: BoompjeView, number: int, outcome: Outcome | None) -> Reply:
    struck = _struck(page, sheet.number, number)
    line = struck or line_of(sheet, number)
    written = WrittenEntry(sat_out=line.entry.sat_out) if struck else line.entry
    options = menu(
        page, page.path, {}, sheet, written, bidder_unknown=isinstance(line, LineView) and line.bidder_unknown
    )
    paper = on_paper(sheet, page)
    return page.render("sheets/correct.html", paper=paper, menu=options, line=line, struck=struck, outcome=outcome)
