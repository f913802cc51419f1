"""The roll of honour, to which the board adds the champions of earlier years."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.club.honours import PastChampionForm, season_name
from domain.core.messages import say
from service import honours
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/honours", Right.RESULTS, heavy=True)
def show_honours(page: ClubPage) -> Reply:
    roll = honours.get_honours(page.access)
    return page.render("club/honours.html", honours=[*roll.honours, *roll.past_champions])


@pages.get("/past-champions", Right.BOARD)
def list_past_champions(page: ClubPage) -> Reply:
    return page.render("club/past_champions.html", champions=honours.list_past_champions(page.access).past_champions)


@pages.post("/past-champions", Right.BOARD)
def add_past_champion(page: ClubPage) -> Reply:
    new = PastChampionForm(page.form.integer("start_year"), page.form.text("name"))
    honours.add_past_champion(page.access, new)
    notice = say("A champion of {season} is added to the honours.", season=season_name(new.start_year))
    return page.redirect(f"{page.base}/past-champions", notice)


@pages.post("/past-champions/{entry}/remove", Right.BOARD)
def remove_past_champion(page: ClubPage, entry: int) -> Reply:
    champion = honours.get_past_champion(page.access, entry)
    name, season = champion.name or "…", champion.season
    page.ask(say("{name}, champion of {season}, will be taken off the honours.", name=name, season=season))
    honours.remove_past_champion(page.access, entry)
    return page.redirect(f"{page.base}/past-champions", say("A past champion is taken off the honours."))
