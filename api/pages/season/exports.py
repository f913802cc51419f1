"""A season's downloads, in the reader's locale."""

from dataclasses import replace

from api.exports.downloads import season_file
from api.languages import locale_for
from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from service.core.rights import Right
from service.season import bulletins, calendar

pages = Pages(IN_SEASON)


@pages.get("/files", Right.READ)
def list_files(page: SeasonPage) -> Reply:
    return page.render(
        "season/exports.html",
        days=calendar.days_played(page.access)[::-1],
        through=page.query.optional_date("through"),
        bulletins=bulletins.list_bulletins(page.access).bulletins[::-1],
        calendar=calendar.get_calendar_link(page.access),
    )


@pages.get("/files/{name}", Right.RESULTS, heavy=True)
def download_file(page: SeasonPage, name: str) -> Reply:
    """A file with money in it asks for more than this page does."""
    through = page.query.optional_date("through")
    locale = locale_for(page.localizer.language, page.browser.request.headers.get("accept-language", ""))
    access = replace(page.access, request=replace(page.access.request, origin=page.origin))
    return page.download(season_file(access, name, locale, through))
