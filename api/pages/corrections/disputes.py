"""Raising a dispute, and settling it. One that takes a correction is upheld from that correction's page."""

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.corrections.history import replay
from api.pages.sheets.paper import on_paper
from domain.core.glossary import ReasonForm
from domain.core.messages import say
from domain.corrections.disputes import DisputeForm, UpholdForm
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.corrections import disputes
from service.season import sheets

pages = Pages(IN_SEASON)


@pages.get("/disputes", Right.OWN)
def list_disputes(page: SeasonPage) -> Reply:
    listed = disputes.list_disputes(page.access, limit=LARGEST_PAGE).disputes
    listed.sort(key=lambda one: (one.status != "open", -one.dispute))
    return page.render("corrections/disputes.html", disputes=listed)


@pages.get("/disputes/new", Right.OWN)
def ask_dispute(page: SeasonPage) -> Reply:
    if (boompje := page.query.optional_integer("boompje")) is None:
        return page.redirect(f"{page.base}/boompjes")
    return page.render("corrections/new_dispute.html", paper=on_paper(sheets.get_boompje(page.access, boompje), page))


@pages.post("/disputes", Right.OWN)
def raise_dispute(page: SeasonPage) -> Reply:
    form = page.form
    boompje, line, member = form.integer("boompje"), form.optional_integer("line"), form.optional_integer("member")
    waiting = disputes.list_disputes(page.access, status="open", boompje=boompje, limit=LARGEST_PAGE)
    if same := [one for one in waiting.disputes if (one.line, one.member) == (line, page.caller.member or member)]:
        page.ask(say("Dispute {dispute} about this is waiting for the board already.", dispute=same[0].dispute))
    raised = disputes.raise_dispute(page.access, DisputeForm(boompje, form.text("reason"), line, member))
    return page.redirect(f"{page.base}/disputes/{raised.dispute}", say("Thank you. The board will look into it."))


@pages.get("/disputes/{dispute}", Right.OWN)
def show_dispute(page: SeasonPage, dispute: int) -> Reply:
    view = disputes.get_dispute(page.access, dispute)
    sheet = sheets.get_boompje(page.access, view.boompje)
    line = next((one for one in sheet.lines if one.line == view.line), None)
    steps = replay(page, view.boompje) if page.may(Right.READ) else None
    return page.render("corrections/dispute.html", dispute=view, paper=on_paper(sheet, page), line=line, replay=steps)


@pages.post("/disputes/{dispute}/uphold", Right.BOARD)
def uphold_as_it_stands(page: SeasonPage, dispute: int) -> Reply:
    disputes.uphold_dispute(page.access, dispute, UpholdForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/disputes/{dispute}", say("The dispute is upheld."))


@pages.post("/disputes/{dispute}/reject", Right.BOARD)
def reject_dispute(page: SeasonPage, dispute: int) -> Reply:
    disputes.reject_dispute(page.access, dispute, ReasonForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/disputes/{dispute}", say("The dispute is rejected."))
