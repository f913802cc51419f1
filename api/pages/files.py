"""A season's downloads, in the reader's locale."""

from api.pages.page import Page, Reply
from api.pages.routing import Pages, Scope
from api.sheets.writing.downloads import season_file
from service.league import calendar, standings
from service.league.seasons import SeasonVisit, visit_season
from service.rights import Right

pages = Pages(Scope("/clubs/{club}/seasons/{season}", visit_season))


@pages.get("/files", Right.READ)
def list_files(page: Page[SeasonVisit]) -> Reply:
    return page.render(
        "season/files.html",
        days=sorted(page.visit.state.days_played(), reverse=True),
        through=page.query.optional_date("through"),
        bulletins=standings.list_bulletins(page.visit).bulletins[::-1],
        calendar=calendar.get_calendar_link(page.visit),
    )


@pages.get("/files/{name}", Right.RESULTS)
def download_file(page: Page[SeasonVisit], name: str) -> Reply:
    """A file with money in it asks for more than this page does."""
    through = page.query.optional_date("through")
    return page.download(season_file(page.visit, name, page.voice.language.locale, through))
