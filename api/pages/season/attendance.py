"""One play day: who is here, and closing it."""

import datetime as dt
from secrets import token_urlsafe
from typing import Literal

from api.pages.core.page import Reply
from api.pages.core.people import active_members, by_name
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from domain.club.members import GuestForm
from domain.core.glossary import ReasonForm
from domain.core.messages import say
from domain.season.attendance import SignInForm
from domain.season.draw.rounds import RoundForm
from service.core.rights import Right
from service.season import attendance, calendar
from service.season.draw import DayPlan, draw_round, get_day_plan

pages = Pages(IN_SEASON)


@pages.get("/days/{date}", Right.RESULTS, cacheable=True)
def show_day(page: SeasonPage, date: dt.date) -> Reply:
    return _render(page, "season/calendar/day.html", get_day_plan(page.access, date))


@pages.get("/days/{date}/attendance", Right.SCORE)
def show_door(page: SeasonPage, date: dt.date) -> Reply:
    """Until the first draw the day's own page is the door."""
    plan = get_day_plan(page.access, date)
    if not plan.arranging:
        return page.redirect(f"{page.base}/days/{date}")
    return _render(page, "season/attendance/page.html", plan)


@pages.post("/days/{date}/attendance", Right.SCORE)
def tap_name(page: SeasonPage, date: dt.date) -> Reply:
    """A button is `on` or `off` with a member's number. Saying that twice is harmless, so no tap uses up the key."""
    form, access = page.form, page.step(token_urlsafe())
    mark, on = form.choice("mark", Literal["here", "late", "fourth_round"]), bool(form.texts("on"))
    member = form.integer("on" if on else "off")
    if mark == "here":
        attendance.set_present(access, date, member, on)
    else:
        attendance.sign_in(access, date, member, SignInForm(**{mark: on}))
    return page.redirect(f"{page.path}?open={mark}#{mark}-{member}")


@pages.post("/days/{date}/guests", Right.SCORE)
def sign_in_guest(page: SeasonPage, date: dt.date) -> Reply:
    name = page.form.text("name")
    attendance.sign_in_guest(page.access, date, GuestForm(name, page.form.flag("namesake")))
    return page.redirect(page.path, say("{member} is signed in.", member=name))


@pages.post("/days/{date}/rounds", Right.SCORE)
def draw_next_round(page: SeasonPage, date: dt.date) -> Reply:
    number = page.form.integer("round")
    draw_round(page.access, date, RoundForm(volunteers=tuple(page.form.integers("volunteers")), round=number))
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


def _render(page: SeasonPage, template: str, plan: DayPlan) -> Reply:
    present = {one.member for one in plan.day.attendance}
    return page.render(
        template,
        plan=plan,
        day=plan.day,
        at=f"{page.base}/days/{plan.day.date}",
        present=by_name(page, present),
        came=by_name(page, present.union(plan.day.went_home)),
        everyone=by_name(page, active_members(page) | present) if plan.arranging else [],
        in_the_draw=by_name(page, plan.in_the_draw),
    )
