"""Writing a line on a sheet, and correcting one. Nothing is stored before its score has been shown."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

import msgspec

from api.pages.page import Reply
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from api.pages.table.entries import menu, read_entry
from api.pages.table.paper import on_paper
from api.pages.table.sheets import to_sheet
from domain.league.commands.correction_forms import ReplaceLine, VoidLine
from domain.messages import say
from domain.refusals import NotFound
from domain.wiezen.forms import DealForm, EntryForm, PenaltyForm
from projections.league.boompje import BoompjeView, LineView
from service.league import corrections, sheets
from service.league.seasons import SeasonAccess
from service.rights import Right

pages = Pages(IN_SEASON)


class Outcome(NamedTuple):
    """What a line would score. The confirm button sends `seal` back, so a form changed since is previewed again."""

    line: LineView
    seal: str


@pages.get("/boompjes/{boompje}/deal", Right.TABLE)
def ask_line(page: SeasonPage, boompje: int) -> Reply:
    return _new_line_page(page, sheets.get_boompje(page.access, boompje), None)


@pages.post("/boompjes/{boompje}/deal", Right.TABLE)
def write_line(page: SeasonPage, boompje: int) -> Reply:
    sheet = sheets.get_boompje(page.access, boompje)
    entry = read_entry(page.form, sheet)
    fields = msgspec.to_builtins(entry) | {"deal": page.form.integer("deal")}

    def write(access: SeasonAccess) -> LineView:
        if entry.kind:
            after = sheets.record_penalty(access, boompje, msgspec.convert(fields, PenaltyForm))
        else:
            after = sheets.record_deal(access, boompje, msgspec.convert(fields, DealForm))
        return max(after.lines, key=lambda one: one.line)

    if outcome := _unconfirmed(page, entry, write):
        return _new_line_page(page, sheet, outcome)
    written = write(page.access)
    return to_sheet(
        page,
        boompje,
        say("The penalty is written down.") if entry.kind else say("Deal {deal} is written down.", deal=written.deal),
    )


@pages.get("/boompjes/{boompje}/lines/{line}", Right.TABLE)
def ask_line_correction(page: SeasonPage, boompje: int, line: int) -> Reply:
    return _correction_page(page, sheets.get_boompje(page.access, boompje), line, None)


@pages.post("/boompjes/{boompje}/lines/{line}", Right.TABLE)
def correct_line(page: SeasonPage, boompje: int, line: int) -> Reply:
    sheet = sheets.get_boompje(page.access, boompje)
    entry, reason = read_entry(page.form, sheet), page.localizer.say(say("Mended at the table."))
    correction = ReplaceLine(boompje, line, entry, page.form.integer("read_at"), reason=reason)

    def write(access: SeasonAccess) -> LineView:
        return line_of(corrections.correct_at_table(access, boompje, correction), line)

    if outcome := _unconfirmed(page, entry, write):
        return _correction_page(page, sheet, line, outcome)
    return to_sheet(page, boompje, say("Deal {deal} is mended.", deal=write(page.access).deal))


@pages.post("/boompjes/{boompje}/lines/{line}/strike", Right.TABLE)
def strike_line(page: SeasonPage, boompje: int, line: int) -> Reply:
    reason = page.localizer.say(say("Struck at the table."))
    corrections.correct_at_table(
        page.access, boompje, VoidLine(boompje, line, page.form.integer("read_at"), reason=reason)
    )
    return to_sheet(page, boompje, say("The line is struck."))


def line_of(sheet: BoompjeView, number: int) -> LineView:
    for line in sheet.lines:
        if line.line == number:
            return line
    raise NotFound("not_found", "Line {line} is not on the sheet. It may have been struck.", line=number)


def _unconfirmed(page: SeasonPage, entry: EntryForm, write: Callable[[SeasonAccess], LineView]) -> Outcome | None:
    seal = sha256(msgspec.json.encode(entry)).hexdigest()[:16]
    return None if page.form.optional_text("seal") == seal else Outcome(write(page.preview), seal)


def _new_line_page(page: SeasonPage, sheet: BoompjeView, outcome: Outcome | None) -> Reply:
    # The deal's number stays as it was first asked for, also when another phone has moved the sheet on.
    deal = page.form.optional_integer("deal") or page.query.optional_integer("deal") or sheet.deals + 1
    options = menu(page, page.path, {"deal": deal})
    return page.render(
        "table/deal.html", paper=on_paper(sheet, page.localizer), menu=options, deal=deal, outcome=outcome
    )


def _correction_page(page: SeasonPage, sheet: BoompjeView, number: int, outcome: Outcome | None) -> Reply:
    line = line_of(sheet, number)
    options = menu(page, page.path, {}, line.entry)
    return page.render(
        "table/correct.html", paper=on_paper(sheet, page.localizer), menu=options, line=line, outcome=outcome
    )
