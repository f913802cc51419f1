"""Starting a season, and the roll of honour."""

from api.pages.page import ClubPage, Reply
from api.pages.play import rules
from api.pages.routing import IN_CLUB, Pages
from domain.league.commands.days import SeasonForm
from domain.league.rules import DEFAULT_RULES
from domain.messages import say
from domain.refusals import Conflict
from service.league import seasons
from service.rights import Right

JULY = 7

pages = Pages(IN_CLUB)


@pages.get("/new-season", Right.BOARD)
def ask_season(page: ClubPage) -> Reply:
    taken = {season.id for season in seasons.list_seasons(page.access).seasons}
    today = page.access.now()
    year = today.year - (today.month < JULY)
    while _season_id(year) in taken:
        year += 1
    return page.render("play/new_season.html", year=year, rules=DEFAULT_RULES, words=rules, first=not taken)


@pages.post("/new-season", Right.BOARD)
def start_season(page: ClubPage) -> Reply:
    year = page.form.integer("start_year")
    try:
        season = seasons.create_season(page.access, SeasonForm(_season_id(year), year, rules.read_rules(page.form)))
    except Conflict as refusal:
        if refusal.field != "id":
            raise
        # Nobody typed an id here, so the refusal must speak of the year.
        raise Conflict(
            refusal.code, "Season {season} exists already.", field="start_year", season=_season_id(year)
        ) from None
    return page.redirect(
        f"{page.base}/seasons/{season.id}/days", say("Season {season} is ready. Check its play days.", season=season.id)
    )


@pages.get("/honours", Right.RESULTS)
def show_honours(page: ClubPage) -> Reply:
    return page.render("play/honours.html", honours=seasons.get_honours(page.access).honours)


def _season_id(year: int) -> str:
    return f"{year}-{year + 1}"
