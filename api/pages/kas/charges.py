"""Charging members the yearly fee, a meal, or anything else but dames."""

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import Money, say, say_count
from domain.core.refusals import Impossible
from domain.kas.recording import ChargeForm, ReversalForm
from projections.core.localizer import name_order
from projections.kas.book import charges_in_force
from service.core.rights import Right
from service.kas import accounts, recording
from service.roster import get_roster

pages = Pages(IN_SEASON)


@pages.get("/kas/charges", Right.READ)
def show_charges(page: SeasonPage) -> Reply:
    roster = get_roster(page.access)
    members = [(one, page.localizer.who(one)) for one in roster.everyone if one not in roster.retired]
    return page.render(
        "kas/charges.html",
        charges=charges_in_force(accounts.list_charges(page.access)),
        members=sorted(members, key=lambda one: name_order(one[1])),
        everyone=len(roster.playing),
        categories=accounts.known_categories(page.access),
        today=page.access.today(),
    )


@pages.post("/kas/charges", Right.MONEY)
def charge_members(page: SeasonPage) -> Reply:
    form = page.form
    # A tick counts, also where “Every member” was left on.
    members = form.integers("members") or (
        get_roster(page.access).playing if form.optional_text("who") == "all" else []
    )
    if not members:
        raise Impossible("choice_needed", "Tick who is charged.", field="members")
    body = ChargeForm(
        tuple(members),
        form.money("amount"),
        form.text("description"),
        form.optional_text("category"),
        date=form.date("date"),
    )
    question = say_count(
        "{count} member will owe {amount} more.",
        "{count} members will each owe {amount} more.",
        len(members),
        amount=Money(body.amount),
    )
    page.ask(question)
    recording.charge_members(page.access, body)
    return page.redirect(f"{page.base}/kas/charges", say("The charge is booked."))


@pages.post("/kas/charges/{entry}/reverse", Right.MONEY)
def reverse_charge(page: SeasonPage, entry: int) -> Reply:
    recording.reverse_charge(page.access, entry, ReversalForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/kas/charges", say("The charge is reversed."))
