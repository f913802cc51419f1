"""The list of boompjes, and one boompje's sheet."""

import msgspec

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.sheets.entries import menu
from api.pages.sheets.paper import on_paper
from domain.core.glossary import ReasonForm
from domain.core.messages import Message, Who, say
from domain.season.sheets.margin import ScorekeeperForm
from service.core.rights import Right
from service.season import calendar, outbox, sheets

pages = Pages(IN_SEASON)


@pages.get("/boompjes", Right.RESULTS, cacheable=True)
def list_boompjes(page: SeasonPage) -> Reply:
    """One day at a time: the last on which there was play, unless another is asked for."""
    dates = calendar.days_with_sheets(page.access)
    day = page.query.optional_date("date") or max(dates, default=None)
    boompjes = sheets.list_boompjes(page.access, date=day).boompjes
    rounds = {
        round: [one for one in boompjes if one.round == round]
        for round in sorted({one.round for one in boompjes}, key=lambda round: (round is None, round))
    }
    return page.render("sheets/list.html", dates=dates, day=day, rounds=rounds)


@pages.get("/boompjes/{boompje}", Right.SHEET)
def show_sheet(page: SeasonPage, boompje: int) -> Reply:
    sheet = sheets.get_boompje(page.access, boompje)
    options = menu(
        page, f"{page.base}/boompjes/{boompje}/deal", {"deal": sheet.deals + 1, "read_at": sheet.position}, sheet
    )
    return page.render(
        "sheets/sheet.html",
        paper=on_paper(sheet, page),
        menu=options,
        struck=sheets.get_struck_lines(page.access, boompje),
        prospect=msgspec.to_builtins(outbox.get_prospect(page.access, boompje)) if page.may(Right.TABLE) else None,
        # What the phone needs to go on without a connection. A refresh by the script has it already.
        outcomes=msgspec.to_builtins(outbox.get_outcomes(page.access, boompje))
        if page.may(Right.TABLE) and sheet.next_deal and not page.browser.scripted
        else None,
    )


@pages.post("/boompjes/{boompje}/scorekeeper", Right.TABLE)
def hand_on(page: SeasonPage, boompje: int) -> Reply:
    sheet = sheets.hand_on_sheet(page.access, boompje, ScorekeeperForm(page.form.integer("member")))
    return to_sheet(page, boompje, say("{member} keeps the score now.", member=Who(sheet.scorekeeper)))


@pages.post("/boompjes/{boompje}/finish", Right.TABLE)
def finish_early(page: SeasonPage, boompje: int) -> Reply:
    sheets.finish_boompje(page.access, boompje, ReasonForm(page.form.text("reason")))
    return to_sheet(page, boompje, say("The boompje is finished."))


@pages.post("/boompjes/{boompje}/pass", Right.SCORE)
def renew_pass(page: SeasonPage, boompje: int) -> Reply:
    sheets.renew_table_pass(page.access, boompje)
    sheet = sheets.get_boompje(page.access, boompje)
    where = "championship" if sheet.tiebreak else f"days/{sheet.date}/rounds/{sheet.round}"
    return page.redirect(
        f"{page.base}/{where}/sheets", say("Table {table} has a new code. Print its sheet again.", table=sheet.table)
    )


def to_sheet(page: SeasonPage, boompje: int, notice: Message) -> Reply:
    return page.redirect(f"{page.base}/boompjes/{boompje}", notice)
