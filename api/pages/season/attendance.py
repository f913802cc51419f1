"""One play day: who is here, and closing it."""

import datetime as dt

from api.pages.core.fields import Fields
from api.pages.core.page import Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.core.messages import say
from domain.season.attendance import TicksForm
from domain.season.calendar import ReasonForm
from domain.season.draw.rounds import RoundForm
from service.core.rights import Right
from service.season import attendance, calendar
from service.season.draw import get_day_plan, save_ticks_and_draw

pages = Pages(IN_SEASON)


@pages.get("/days/{date}", Right.RESULTS, cacheable=True)
def show_day(page: SeasonPage, date: dt.date) -> Reply:
    plan = get_day_plan(page.access, date)
    present = {one.member for one in plan.day.attendance}
    return page.render(
        "season/calendar/day.html",
        day=plan.day,
        phase=plan.phase,
        season=plan.season,
        arranging=plan.arranging,
        present=by_name(page, present),
        everyone=by_name(page, active_members(page) | present) if plan.arranging else [],
        next_round=plan.next_round,
        optional_round=plan.optional_round,
        in_the_draw=by_name(page, plan.in_the_draw),
        leftover=plan.leftover,
    )


@pages.post("/days/{date}/attendance", Right.SCORE)
def save_attendance(page: SeasonPage, date: dt.date) -> Reply:
    attendance.save_ticks(page.access, date, _ticks(page.form))
    return page.redirect(f"{page.base}/days/{date}", say("The list of who is here is saved."))


@pages.post("/days/{date}/rounds", Right.SCORE)
def draw_round(page: SeasonPage, date: dt.date) -> Reply:
    """The button is in the form with the ticks, so that those not yet saved are in the draw."""
    number = page.form.integer("round")
    draw = RoundForm(volunteers=tuple(page.form.integers("volunteers")), round=number)
    save_ticks_and_draw(page.access, date, _ticks(page.form), draw)
    return page.redirect(f"{page.base}/days/{date}", say("Round {round} is drawn.", round=number))


@pages.get("/days/{date}/close", Right.SCORE)
def confirm_closing(page: SeasonPage, date: dt.date) -> Reply:
    return page.render("season/calendar/close_day.html", day=calendar.get_day(page.access, date))


@pages.post("/days/{date}/close", Right.SCORE, restart="/days/{date}")
def close_day(page: SeasonPage, date: dt.date) -> Reply:
    number = calendar.close_day(page.access, date).bulletin
    return page.redirect(f"{page.base}/bulletins/{number}", say("The day is closed, and the standings are published."))


@pages.post("/days/{date}/reopen", Right.BOARD)
def reopen_day(page: SeasonPage, date: dt.date) -> Reply:
    calendar.reopen_day(page.access, date, ReasonForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/days/{date}", say("The day is open again."))


def _ticks(form: Fields) -> TicksForm:
    return TicksForm(_changes(form, "here"), _changes(form, "late"), _changes(form, "fourth"))


def _changes(form: Fields, name: str) -> dict[int, bool]:
    """Only the boxes that were ticked or unticked here, so that two people at the door do not undo each other."""
    now, before = set(form.integers(name)), set(form.integers(f"was_{name}"))
    return {member: member in now for member in sorted(now ^ before)}
