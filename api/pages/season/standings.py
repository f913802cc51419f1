"""The standings of the season, of a day or of a month, each member's season, and why their rank moved."""

import datetime as dt
from itertools import groupby

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.season.bulletins import show_projector
from api.pages.season.race import title_race
from service.career import seasons_around
from service.core.rights import Right
from service.season import calendar, movement, seasons, standings
from service.season.bulletins import get_day_of_bulletin, get_left_behind, list_bulletins

pages = Pages(IN_SEASON)


@pages.get("", Right.RESULTS, cacheable=True)
def show_standings(page: SeasonPage) -> Reply:
    if any(map(page.query.optional_text, ("since", "through", "as_of"))):
        return _look_back(page)
    if page.query.flag("projector"):
        return show_projector(page)
    view, bulletins = standings.get_standings(page.access), list_bulletins(page.access).bulletins
    left_behind = get_left_behind(page.access)
    standing = (one for one in bulletins if one.bulletin not in left_behind)
    latest = max(standing, key=lambda one: (one.through, one.bulletin), default=None)
    return page.render(
        "season/standings/standings.html",
        view=view,
        movement=view.arrows,
        race=title_race(view, standings.get_race(page.access)),
        bulletins=bulletins,
        left_behind=left_behind,
        last_day=latest and get_day_of_bulletin(page.access, latest.bulletin) if page.may(Right.SCORE) else None,
        months=_by_month(view.days),
    )


@pages.get("/members/{member}", Right.RESULTS)
def show_player(page: SeasonPage, member: int) -> Reply:
    names = seasons.get_season_facts(page.access).contract_names
    return page.render(
        "season/standings/player.html",
        player=standings.get_player(page.access, member),
        contracts=names,
        around=seasons_around(page.access, member),
    )


@pages.get("/members/{member}/movement", Right.RESULTS, heavy=True)
def show_movement(page: SeasonPage, member: int) -> Reply:
    start, end = map(page.query.optional_integer, ("bulletin", "until_bulletin"))
    through = page.query.optional_date("through")
    return page.render(
        "season/standings/movement.html",
        view=movement.get_movement(page.access, member, bulletin=start, until_bulletin=end, through=through),
        through=through,
        bulletins=list_bulletins(page.access).bulletins,
    )


def _look_back(page: SeasonPage) -> Reply:
    since, through = map(page.query.optional_date, ("since", "through"))
    as_of = page.query.optional_moment("as_of")
    access = page.access if as_of is None else page.access.as_of(as_of)
    view = standings.get_standings(access, since=since, through=through)
    if since:
        months = _by_month(calendar.days_played(access))
        return page.render("season/standings/period.html", view=view, moment=access.moment, months=months)
    step = movement.get_day_step(access, through) if through else None
    return page.render("season/standings/earlier.html", view=view, moment=access.moment, step=step)


def _by_month(days: list[dt.date]) -> list[list[dt.date]]:
    return [list(month) for _, month in groupby(days, lambda day: (day.year, day.month))]
