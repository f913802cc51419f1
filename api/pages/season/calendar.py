"""The season's play days."""

import datetime as dt

from api.languages import in_club_language
from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import say
from domain.season.calendar import CancelDayForm, DateForm, MoveDayForm
from service.core.rights import Right
from service.season import calendar, side_events

pages = Pages(IN_SEASON)


@pages.get("/days", Right.RESULTS)
def list_days(page: SeasonPage) -> Reply:
    season, phases, next_day = calendar.get_schedule(page.access)
    side_days = side_events.side_days_beside(page.access)
    return page.render("season/calendar/days.html", season=season, phases=phases, next=next_day, side_days=side_days)


@pages.get("/calendar.ics", Right.RESULTS)
def download_calendar(page: SeasonPage) -> Reply:
    return page.download(calendar.get_calendar(in_club_language(page.access)))


@pages.post("/days", Right.BOARD)
def add_day(page: SeasonPage) -> Reply:
    date = page.form.date("date")
    calendar.add_day(page.access, DateForm(date))
    return page.redirect(f"{page.base}/days", say("{date} is now a play day.", date=date))


@pages.get("/days/{date}/move", Right.BOARD)
def ask_move(page: SeasonPage, date: dt.date) -> Reply:
    return page.render("season/calendar/move_day.html", day=calendar.get_day(page.access, date))


@pages.post("/days/{date}/move", Right.BOARD, restart="/days")
def move_day(page: SeasonPage, date: dt.date) -> Reply:
    to = page.form.date("date")
    if date in calendar.days_played(page.access):
        page.ask(say("All that was played on {date} will count as played on {to}.", date=date, to=to))
    calendar.move_day(page.access, date, MoveDayForm(to, with_sheets=True))
    return page.redirect(f"{page.base}/days", say("The play day of {date} is moved to {to}.", date=date, to=to))


@pages.post("/days/{date}/cancel", Right.BOARD, restart="/days")
def cancel_day(page: SeasonPage, date: dt.date) -> Reply:
    calendar.call_off_day(page.access, date, CancelDayForm(page.form.optional_text("reason")))
    return page.redirect(f"{page.base}/days", say("The play day of {date} is cancelled.", date=date))
