"""The season's play days."""

import datetime as dt
from typing import Literal

from api.club_language import in_club_language
from api.pages.page import Reply
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from domain.league.commands.days import CancelDayForm, DateForm, MoveDayForm
from domain.messages import say
from projections.league.days import DaySummary, DayView, SeasonView
from service.league import calendar, days, seasons
from service.rights import Right

Phase = Literal["planned", "under_way", "played", "closed"]

pages = Pages(IN_SEASON)


@pages.get("/days", Right.RESULTS)
def list_days(page: SeasonPage) -> Reply:
    season, today = seasons.get_season(page.access), page.access.now().date()
    phases = {day.date: phase(day, today) for day in season.days}
    return page.render("play/days.html", season=season, phases=phases, next=_next_day(season, today))


@pages.get("/calendar.ics", Right.RESULTS)
def download_calendar(page: SeasonPage) -> Reply:
    return page.download(calendar.get_calendar(in_club_language(page.access)))


@pages.post("/days", Right.BOARD)
def add_day(page: SeasonPage) -> Reply:
    date = page.form.date("date")
    days.add_day(page.access, DateForm(date))
    return page.redirect(f"{page.base}/days", say("{date} is now a play day.", date=date))


@pages.get("/days/{date}/move", Right.BOARD)
def ask_move(page: SeasonPage, date: dt.date) -> Reply:
    return page.render("play/move_day.html", day=days.get_day(page.access, date))


@pages.post("/days/{date}/move", Right.BOARD, restart="/days")
def move_day(page: SeasonPage, date: dt.date) -> Reply:
    to = page.form.date("date")
    if date in page.access.state.days_played():
        page.ask(say("All that was played on {date} will count as played on {to}.", date=date, to=to))
    days.move_day(page.access, date, MoveDayForm(to, with_sheets=True))
    return page.redirect(f"{page.base}/days", say("The play day of {date} is moved to {to}.", date=date, to=to))


@pages.post("/days/{date}/cancel", Right.BOARD, restart="/days")
def cancel_day(page: SeasonPage, date: dt.date) -> Reply:
    days.call_off_day(page.access, date, CancelDayForm(page.form.optional_text("reason")))
    return page.redirect(f"{page.base}/days", say("The play day of {date} is cancelled.", date=date))


def phase(day: DaySummary | DayView, today: dt.date) -> Phase:
    """Ticks alone start a day only on the day itself, and one whose sheets are all in is over by the next."""
    if day.status != "under_way":
        return day.status
    if day.missing_sheets or day.date == today:
        return "under_way"
    return "played" if day.played else "planned"


def _next_day(season: SeasonView, today: dt.date) -> DaySummary | None:
    """Today's, or else the latest before it that still waits for sheets, or else the first to come."""
    if season.status == "finished":
        return None
    due = [day for day in season.days if phase(day, today) in ("planned", "under_way")]
    candidates = [
        *(day for day in due if day.date == today),
        *(day for day in reversed(due) if day.date < today and day.missing_sheets),
        *(day for day in due if day.date > today),
    ]
    return next(iter(candidates), None)
