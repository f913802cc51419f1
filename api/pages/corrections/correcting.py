"""Every correction goes the same way: its form, then before and after, and only then the change itself."""

from functools import partial

from api.pages.core.page import Reply
from api.pages.core.people import by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.corrections.contracts import contract_facts
from api.pages.corrections.forms import OF_A_SHEET, TITLES, check_action, read_correction
from api.pages.season import rules_form
from api.pages.sheets.entries import menu
from api.pages.sheets.lines import line_of
from api.pages.sheets.paper import on_paper, tell
from domain.core.messages import say
from domain.core.refusals import nothing_here
from domain.corrections.correcting import Correction
from domain.corrections.disputes import UpholdForm
from projections.corrections.differences import Difference
from projections.season.rules.sentences import changed_rules
from service import roster
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.corrections import correcting, disputes
from service.corrections.disputes import Verdict
from service.season import calendar, draw, seasons, sheets
from service.season.seasons import SeasonAccess

pages = Pages(IN_SEASON)


@pages.get("/corrections", Right.READ)
def list_corrections(page: SeasonPage) -> Reply:
    made = correcting.list_corrections(page.access, limit=LARGEST_PAGE).corrections
    named = [(one, correcting.event_label(one.type)) for one in reversed(made)]
    return page.render("corrections/corrections.html", corrections=named, titles=TITLES)


@pages.get("/boompjes/{boompje}/correct", Right.BOARD)
def choose_correction(page: SeasonPage, boompje: int) -> Reply:
    paper = on_paper(sheets.get_boompje(page.access, boompje), page)
    number = page.query.optional_integer("dispute")
    dispute = disputes.get_dispute(page.access, number) if number else None
    return page.render("corrections/choose.html", paper=paper, dispute=dispute, titles=TITLES)


@pages.get("/corrections/rounds", Right.BOARD)
def choose_round(page: SeasonPage) -> Reply:
    played = [calendar.get_day(page.access, day.date) for day in seasons.get_season(page.access).days if day.rounds]
    return page.render("corrections/rounds.html", days=played[::-1])


@pages.get("/corrections/results", Right.BOARD)
def choose_result(page: SeasonPage) -> Reply:
    results = sheets.list_results(page.access).results
    dates = sorted({one.date for one in results})
    day = page.query.optional_date("date") or max(dates, default=None)
    return page.render(
        "corrections/results.html", dates=dates, day=day, results=[one for one in results if one.date == day]
    )


@pages.get("/corrections/new/{action}", Right.BOARD)
def ask_correction(page: SeasonPage, action: str) -> Reply:
    check_action(action)
    if _is_gone(page, action):
        return page.redirect(_origin(page), warnings=[page.localizer.say(say("That has been corrected already."))])
    facts = _sheet_facts(page, action) if action in OF_A_SHEET else _season_facts(page, action)
    members = by_name(page, roster.get_roster(page.access).everyone)
    values = {"action": action, "title": TITLES[action], "members": members, "back": _origin(page)}
    return page.render("corrections/correction.html", **values, **facts)


@pages.post("/corrections/new/{action}", Right.BOARD)
def make_correction(page: SeasonPage, action: str) -> Reply:
    check_action(action)
    step = page.form.optional_text("step")
    if step == "change":
        return ask_correction(page, action)
    correction, dispute = read_correction(page, action), page.query.optional_integer("dispute")
    if step == "confirm":
        _correct(page.access, correction, dispute)
        notice = (
            say("The dispute is upheld, and the correction is made.") if dispute else say("The correction is made.")
        )
        origin = _origin(page)
        return page.redirect(f"{origin}?changed=1" if origin.endswith("/rules") else origin, notice)
    made = _correct(page.preview, correction, dispute)
    rules = changed_rules(made.changes.rules.before, made.changes.rules.after) if made.changes.rules else []
    return page.render(
        "corrections/preview.html",
        title=TITLES[action],
        made=made,
        rules=rules,
        dispute=dispute,
        tell=partial(tell, seasons.get_season_facts(page.access).rules.tariff),
    )


def _correct(access: SeasonAccess, correction: Correction, dispute: int | None) -> Difference | Verdict:
    if dispute:
        return disputes.uphold_dispute(access, dispute, UpholdForm(correction.reason, (correction,)))
    return correcting.correct_season(access, correction)


def _is_gone(page: SeasonPage, action: str) -> bool:
    """The Back button leads here after a line was struck, or a contract taken off the list."""
    if action in ("replace_line", "void_line"):
        struck = sheets.get_struck_lines(page.access, page.query.integer("boompje"))
        return any(one.line == page.query.integer("line") for one in struck)
    contract = page.query.optional_text("contract")
    return contract is not None and contract not in seasons.get_season_facts(page.access).rules.tariff.by_id


def _origin(page: SeasonPage) -> str:
    if dispute := page.query.optional_integer("dispute"):
        return f"{page.base}/disputes/{dispute}"
    if any(name in page.query for name in ("contract", "kind", "rule")):
        return f"{page.base}/rules"
    boompje = page.query.optional_integer("boompje")
    return f"{page.base}/boompjes/{boompje}" if boompje else f"{page.base}/corrections"


def _one_rule(page: SeasonPage) -> str | None:
    rule = page.query.optional_text("rule")
    return rule if rule in rules_form.LABELS or rule in rules_form.FINES else None


def _sheet_facts(page: SeasonPage, action: str) -> dict[str, object]:
    sheet = sheets.get_boompje(page.access, page.query.integer("boompje"))
    line = line_of(sheet, page.query.integer("line")) if action in ("replace_line", "void_line") else None
    written, unknown = (line.entry, line.bidder_unknown) if line else (None, False)
    options = menu(page, page.path, dict(page.query.pairs), sheet, written, anyone=not line, bidder_unknown=unknown)
    return {"paper": on_paper(sheet, page), "line": line, "menu": options}


def _season_facts(page: SeasonPage, action: str) -> dict[str, object]:
    access, about = page.access, page.query
    match action:
        case "mend_draw_outs":
            return {"round": draw.get_round(access, about.date("date"), about.integer("round"))}
        case "amend_rules":
            return {"rules": seasons.get_season(access).rules, "words": rules_form, "only": _one_rule(page)}
        case "amend_contract":
            return contract_facts(page)
        case "replace_result" | "void_result":
            number = about.integer("result")
            for result in sheets.list_results(access, after=number - 1, limit=1).results:
                if result.result == number:
                    return {"result": result}
        case "undo":
            number = about.integer("correction")
            for made in correcting.list_corrections(access, after=number - 1, limit=1).corrections:
                if made.correction == number:
                    return {"undone": made, "name": correcting.event_label(made.type)}
        case _:
            return {}
    raise nothing_here()
