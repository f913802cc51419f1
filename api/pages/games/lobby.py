"""A club's games: the list, the totals, and starting one."""

import datetime as dt

from api.pages.core.page import ClubPage, Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_CLUB, Pages
from api.pages.core.slugs import free_slug, slug_of
from domain.games.boston.game import BostonForm
from domain.games.kratzen.checks import MOST_PLAYERS
from domain.games.kratzen.deals import AnteWhen
from domain.games.kratzen.forms import KratzenForm, KratzenRulesForm
from service.core.rights import Right
from service.games import boston, kratzen
from service.games.listing import get_overviews
from service.games.starting import ids_taken

pages = Pages(IN_CLUB)


@pages.get("/games", Right.OWN)
def list_games(page: ClubPage) -> Reply:
    return page.render("games/list.html", kinds=get_overviews(page.access))


@pages.get("/games/kratzen", Right.SCORE)
def ask_kratzen(page: ClubPage) -> Reply:
    return _ask(page, "kratzen", seats=MOST_PLAYERS, rules=KratzenRulesForm())


@pages.post("/games/kratzen", Right.SCORE)
def start_kratzen(page: ClubPage) -> Reply:
    form = page.form
    rules = KratzenRulesForm(
        form.money("ante"), form.money("pfloisch_limit"), form.money("rounding"), form.choice("ante_when", AnteWhen)
    )
    new = KratzenForm(_new_id(page, "kratzen"), tuple(form.integers("players")), rules, *_name_and_date(page))
    return page.redirect(f"{page.base}/games/kratzen/{kratzen.start_kratzen(page.access, new).id}")


@pages.get("/games/boston", Right.SCORE)
def ask_boston(page: ClubPage) -> Reply:
    return _ask(page, "boston", seats=4)


@pages.post("/games/boston", Right.SCORE)
def start_boston(page: ClubPage) -> Reply:
    name, date = _name_and_date(page)
    new = BostonForm(_new_id(page, "boston"), tuple(page.form.integers("players")), name=name, date=date)
    return page.redirect(f"{page.base}/games/boston/{boston.start_boston(page.access, new).id}")


def _ask(page: ClubPage, kind: str, **values: object) -> Reply:
    members = by_name(page, active_members(page))
    return page.render("games/start.html", kind=kind, today=page.access.today(), members=members, **values)


def _name_and_date(page: ClubPage) -> tuple[str | None, dt.date]:
    return page.form.optional_text("name"), page.form.optional_date("date") or page.access.today()


def _new_id(page: ClubPage, kind: str) -> str:
    """A name may come back every week. The id is free in the club as the form saw it, so a second tap gets the same."""
    name, date = _name_and_date(page)
    return free_slug(slug_of(name or date.isoformat(), kind), ids_taken(page.access, kind))
