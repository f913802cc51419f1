"""A club's games: the list, the totals, and starting one."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_CLUB, Pages
from api.pages.core.slugs import free_slug, slug_of
from domain.games.boston.game import BostonForm
from domain.games.kratzen.checks import MOST_PLAYERS
from domain.games.kratzen.deals import AnteWhen
from domain.games.kratzen.forms import KratzenForm, KratzenRulesForm
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.games import boston, kratzen
from service.games.starting import ids_taken

pages = Pages(IN_CLUB)


@pages.get("/games", Right.READ)
def list_games(page: ClubPage) -> Reply:
    access = page.access
    kinds = {
        "kratzen": (kratzen.list_kratzen(access, limit=LARGEST_PAGE).kratzen, kratzen.get_kratzen_totals(access)),
        "boston": (boston.list_boston(access, limit=LARGEST_PAGE).boston, boston.get_boston_totals(access)),
    }
    return page.render("games/list.html", kinds=kinds)


@pages.get("/games/kratzen", Right.SCORE)
def ask_kratzen(page: ClubPage) -> Reply:
    return _ask(page, "kratzen", seats=MOST_PLAYERS, rules=KratzenRulesForm())


@pages.post("/games/kratzen", Right.SCORE)
def start_kratzen(page: ClubPage) -> Reply:
    form = page.form
    rules = KratzenRulesForm(
        form.money("ante"), form.money("pfloisch_limit"), form.money("rounding"), form.choice("ante_when", AnteWhen)
    )
    new = KratzenForm(_new_id(page, "kratzen"), tuple(form.integers("players")), rules, form.text("name"))
    return page.redirect(f"{page.base}/games/kratzen/{kratzen.start_kratzen(page.access, new).id}")


@pages.get("/games/boston", Right.SCORE)
def ask_boston(page: ClubPage) -> Reply:
    return _ask(page, "boston", seats=4)


@pages.post("/games/boston", Right.SCORE)
def start_boston(page: ClubPage) -> Reply:
    new = BostonForm(_new_id(page, "boston"), tuple(page.form.integers("players")), name=page.form.text("name"))
    return page.redirect(f"{page.base}/games/boston/{boston.start_boston(page.access, new).id}")


def _ask(page: ClubPage, kind: str, **values: object) -> Reply:
    """A game is named after its day, unless the players think of something better."""
    name = free_slug(page.access.now().date().isoformat(), ids_taken(page.access, kind))
    return page.render("games/start.html", kind=kind, name=name, members=by_name(page, active_members(page)), **values)


def _new_id(page: ClubPage, kind: str) -> str:
    """A name may come back every week. The id is free in the club as the form saw it, so a second tap gets the same."""
    return free_slug(slug_of(page.form.text("name"), kind), ids_taken(page.access, kind))
