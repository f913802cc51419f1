"""Reading a deal of Kratzen, and the page for its stakes and seats."""

from typing import Literal

from api.pages.core.fields import Fields
from api.pages.core.page import Page, Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import Pages
from api.pages.games.corrections import preview_or_store
from api.pages.games.game import GameKind
from domain.core.messages import Who, say
from domain.games.kratzen import forms
from domain.games.kratzen.game import Kratzen
from service.core.access import Access
from service.core.rights import Right
from service.games import kratzen
from service.games.play import get_game_facts


def read_deal(form: Fields) -> forms.KratzenDealForm:
    dealer, deal = form.optional_integer("dealer"), form.optional_integer("deal")
    if form.text("kratzer") == "nobody":
        return forms.KratzenPassed(dealer=dealer, deal=deal)
    results = {
        member: form.choice(f"result-{member}", Literal["out", "won", "lost"]) for member in form.integers("seated")
    }
    return forms.KratzenPlayed(
        form.integer("kratzer"),
        won=tuple(member for member, result in results.items() if result == "won"),
        lost=tuple(member for member, result in results.items() if result == "lost"),
        pfloisch=form.flag("pfloisch"),
        blind=form.flag("blind"),
        dealer=dealer,
        deal=deal,
    )


GAME = GameKind("kratzen", kratzen.kratzen_access, read_deal, forms.ReplaceKratzenLine, forms.InsertKratzenLine)

KratzenPage = Page[Access[Kratzen]]
pages = Pages(GAME.scope)


@pages.get("/table", Right.SCORE)
def show_table(page: KratzenPage) -> Reply:
    game = get_game_facts(page.access)
    if game.finished:
        return page.redirect(page.base)
    others = by_name(page, active_members(page).difference(game.seated))
    return GAME.render(page, "table", others=others, guest=page.query.optional_integer("guest"))


@pages.get("/table/mend", Right.SCORE)
def ask_table_mend(page: KratzenPage) -> Reply:
    game = get_game_facts(page.access)
    return GAME.render(
        page,
        "mend_table",
        rows=game.deals,
        anyone=by_name(page, active_members(page).union(game.dealt_in, game.seated)),
        sat=by_name(page, game.dealt_in),
    )


@pages.post("/table/mend", Right.SCORE)
def mend_table(page: KratzenPage) -> Reply:
    form = page.form
    mend = forms.KratzenTableMend(
        form.optional_money("ante"),
        form.optional_money("pfloisch_limit"),
        reason=form.text("reason"),
        first_line=form.integer("first_line"),
        last_line=form.optional_integer("last_line"),
        present=form.optional_integer("present"),
        absent=form.optional_integer("absent"),
    )
    return preview_or_store(GAME, page, lambda access: kratzen.mend_kratzen_table(access, mend))


@pages.get("/rules", Right.OWN)
def show_rules(page: KratzenPage) -> Reply:
    return GAME.render(page, "kratzen_rules")


@pages.post("/stakes", Right.SCORE)
def announce_stakes(page: KratzenPage) -> Reply:
    stakes = forms.KratzenStakesForm(page.form.money("ante"), page.form.money("pfloisch_limit"))
    kratzen.announce_kratzen_stakes(page.access, stakes)
    return page.redirect(page.base, say("The new stakes hold from this deal on."))


@pages.post("/join", Right.SCORE)
def join(page: KratzenPage) -> Reply:
    member = page.form.integer("member")
    kratzen.join_kratzen(page.access, forms.KratzenJoinForm(member, page.form.optional_integer("seat")))
    return page.redirect(page.base, say("{member} joins the table.", member=Who(member)))


@pages.post("/leave", Right.SCORE)
def leave(page: KratzenPage) -> Reply:
    member = page.form.integer("leaver")
    kratzen.leave_kratzen(page.access, member)
    return page.redirect(page.base, say("{member} has left the table.", member=Who(member)))
