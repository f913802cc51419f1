"""The season's play days."""

import datetime as dt

from api.pages.page import Reply
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from domain.league.commands.days import DateForm
from domain.messages import say
from projections.league.days import DaySummary, SeasonView
from service.league import calendar, days, seasons
from service.rights import Right

pages = Pages(IN_SEASON)


@pages.get("/days", Right.RESULTS)
def list_days(page: SeasonPage) -> Reply:
    season = seasons.get_season(page.access)
    return page.render("play/days.html", season=season, next=_next_day(season, page.access.now().date()))


@pages.get("/calendar.ics", Right.RESULTS)
def download_calendar(page: SeasonPage) -> Reply:
    return page.download(calendar.get_calendar(page.access))


@pages.post("/days", Right.BOARD)
def add_day(page: SeasonPage) -> Reply:
    date = page.form.date("date")
    days.add_day(page.access, DateForm(date))
    return page.redirect(f"{page.base}/days", say("{date} is now a play day.", date=date))


@pages.get("/days/{date}/move", Right.BOARD)
def ask_move(page: SeasonPage, date: dt.date) -> Reply:
    return page.render("play/move_day.html", day=days.get_day(page.access, date))


@pages.post("/days/{date}/move", Right.BOARD)
def move_day(page: SeasonPage, date: dt.date) -> Reply:
    to = page.form.date("date")
    days.move_day(page.access, date, DateForm(to))
    return page.redirect(f"{page.base}/days", say("The play day of {date} is moved to {to}.", date=date, to=to))


@pages.post("/days/{date}/cancel", Right.BOARD)
def cancel_day(page: SeasonPage, date: dt.date) -> Reply:
    days.cancel_day(page.access, date)
    return page.redirect(f"{page.base}/days", say("The play day of {date} is cancelled.", date=date))


def _next_day(season: SeasonView, today: dt.date) -> DaySummary | None:
    """Today's, or else the latest that is under way, or else the first to come."""
    if season.status == "finished":
        return None
    unclosed = [day for day in season.days if day.status != "closed"]
    candidates = [
        *(day for day in unclosed if day.date == today),
        *(day for day in reversed(unclosed) if day.status == "under_way"),
        *(day for day in unclosed if day.date > today),
    ]
    return next(iter(candidates), None)
