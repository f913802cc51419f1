"""From a correction's form to the correction. The address says what it is about, and the form what is to be."""

from api.pages.core.routing import SeasonPage
from api.pages.corrections.contracts import read_contracts
from api.pages.season.rules_form import read_rules
from api.pages.sheets.entries import read_entry
from domain.core.corrections import Undo
from domain.core.messages import say
from domain.core.refusals import nothing_here
from domain.corrections.correcting import (
    AmendRules,
    Correction,
    InsertLine,
    MendDrawOuts,
    MendGuest,
    ReopenBoompje,
    ReplaceLine,
    ReplacePlayer,
    ReplaceResult,
    ReplaceTotals,
    RestoreBoompje,
    SheetCorrection,
    VoidBoompje,
    VoidLine,
    VoidResult,
)
from domain.corrections.imports import UndoImport
from service.season import sheets

TITLES = {
    "replace_line": say("Replace a line"),
    "void_line": say("Strike a line"),
    "insert_line": say("Insert a line"),
    "replace_totals": say("Mend the paper totals"),
    "replace_player": say("Seat the right player"),
    "void_boompje": say("Make the boompje void"),
    "restore_boompje": say("Restore the boompje"),
    "reopen_boompje": say("Reopen the boompje"),
    "mend_draw_outs": say("Mend a draw-out"),
    "amend_rules": say("Change the rules"),
    "amend_contract": say("Change a contract"),
    "mend_guest": say("Guest or ranked player"),
    "replace_result": say("Mend an imported result"),
    "void_result": say("Strike an imported result"),
    "undo_import": say("Undo an import"),
    "undo": say("Undo a correction"),
}
OF_A_SHEET = [kind.__struct_config__.tag for kind in SheetCorrection.__args__]


def check_action(action: str) -> None:
    if action not in TITLES:
        raise nothing_here()


def read_correction(page: SeasonPage, action: str) -> Correction:
    about, form, reason = page.query, page.form, page.form.text("reason")
    match action:
        case "mend_draw_outs":
            drawn_out = tuple(form.integers("drawn_out"))
            return MendDrawOuts(about.date("date"), about.integer("round"), drawn_out, reason=reason)
        case "amend_rules":
            return AmendRules(read_rules(form), reason=reason)
        case "amend_contract":
            return AmendRules(read_contracts(page), reason=reason)
        case "mend_guest":
            return MendGuest(form.integer("member"), form.choice("guest", bool), reason=reason)
        case "replace_result":
            return ReplaceResult(
                about.integer("result"), str(form.points("points_exact")), form.dames("dames"), reason=reason
            )
        case "void_result":
            return VoidResult(about.integer("result"), reason=reason)
        case "undo_import":
            return UndoImport(about.integer("position"), reason=reason)
        case "undo":
            return Undo(about.integer("correction"), reason=reason)
    return _read_sheet_correction(page, action, about.integer("boompje"), reason)


def _read_sheet_correction(page: SeasonPage, action: str, boompje: int, reason: str) -> SheetCorrection:
    about, form, sheet = page.query, page.form, sheets.get_boompje(page.access, boompje)
    match action:
        case "replace_line":
            return ReplaceLine(boompje, about.integer("line"), read_entry(form, sheet), reason=reason)
        case "void_line":
            return VoidLine(boompje, about.integer("line"), reason=reason)
        case "insert_line":
            return InsertLine(boompje, read_entry(form, sheet), form.optional_integer("before"), reason=reason)
        case "replace_totals":
            scores = tuple(one.integer("scores") for one in form.each("scores"))
            dames = tuple(one.dames("dames") for one in form.each("dames"))
            return ReplaceTotals(boompje, scores, dames, form.flag("accept"), reason=reason)
        case "replace_player":
            return ReplacePlayer(boompje, form.integer("member"), form.integer("by"), reason=reason)
        case "void_boompje":
            return VoidBoompje(boompje, reason=reason)
        case "restore_boompje":
            return RestoreBoompje(boompje, reason=reason)
    return ReopenBoompje(boompje, reason=reason)
