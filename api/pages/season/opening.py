"""Starting a season or a tournament evening, and the roll of honour."""

import datetime as dt
from typing import Literal

from msgspec.structs import replace

from api.pages.core.fields import Fields
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from api.pages.core.slugs import slug_of
from api.pages.season import rules_form
from domain.core.fields import check_within
from domain.core.messages import say
from domain.core.refusals import Conflict, check_range
from domain.season.calendar import Repeat, check_span, days_by_pattern
from domain.season.opening import START_YEAR, SeasonForm
from domain.season.rules import DEFAULT_RULES
from domain.season.state import Season
from service.core.rights import Right
from service.season import seasons

Calendar = Literal["mondays", "pattern", "evening"]

JULY = 7
EVENING_RULES = replace(DEFAULT_RULES, sign_in_by=dt.time(19, 15), starts_at=dt.time(19, 30), extra_rounds=0)
WEEK = [dt.date(2024, 1, 1 + weekday) for weekday in range(7)]  # Monday to Sunday, for their names

pages = Pages(IN_CLUB)


@pages.get("/new-season", Right.BOARD)
def ask_season(page: ClubPage) -> Reply:
    earlier = seasons.earlier_seasons(page.access)
    leagues, evenings = ([one for one in earlier if one.is_one_day == one_day] for one_day in (False, True))
    usual = "pattern" if leagues and leagues[-1].own_calendar else "mondays"
    calendar = page.query.choice("calendar", Calendar | None) or usual
    like = next(reversed((evenings if calendar == "evening" else leagues) or earlier), None)
    return page.render(
        "season/opening.html",
        calendar=calendar,
        year=_next_year(page),
        today=page.access.now().date(),
        week=WEEK,
        weekday=_usual_weekday(like),
        like=like and like.id,
        rules=like.rules if like else EVENING_RULES if calendar == "evening" else DEFAULT_RULES,
        words=rules_form,
        first=not earlier,
    )


@pages.post("/new-season", Right.BOARD)
def start_season(page: ClubPage) -> Reply:
    calendar: Calendar = page.form.choice("calendar", Calendar | None) or "mondays"
    form = replace(
        _read_calendar(page.form, calendar),
        rules=rules_form.read_rules(page.form),
        like=page.form.optional_text("like"),
    )
    try:
        season = seasons.create_season(page.access, form)
    except Conflict as refusal:
        if refusal.field != "id":
            raise
        # Nobody typed an id here, so the refusal must speak of what it was made from.
        if calendar == "mondays":
            raise Conflict(
                refusal.code, "Season {season} exists already.", field="start_year", season=form.id
            ) from None
        raise Conflict(
            refusal.code, "“{name}” exists already. Choose another name.", field="name", name=form.id
        ) from None
    days = f"{page.base}/seasons/{season.id}/days"
    if calendar == "evening":
        return page.redirect(f"{days}/{season.days[0].date}", say("“{name}” is started.", name=season.id))
    return page.redirect(days, say("Season {season} is ready. Check its play days.", season=season.id))


def _read_calendar(form: Fields, calendar: Calendar) -> SeasonForm:
    if calendar == "mondays":
        year = form.integer("start_year")
        check_within("start_year", year, START_YEAR)  # before an id is made of it
        return SeasonForm(_years(year, year + 1), year)
    name = form.optional_text("name") or ""
    if calendar == "evening":
        date = form.date("date")
        check_span(date, date, "date", "date")
        return SeasonForm(slug_of(name, date.isoformat()), days=(date,))
    first, last, weekday = form.date("first"), form.date("last"), form.integer("weekday")
    check_span(first, last, "first", "last")
    check_range("weekday", weekday, 0, 6)
    days = days_by_pattern(first, last, weekday, form.choice("repeat", Repeat))
    return SeasonForm(slug_of(name, _years(first.year, last.year)), days=days)


def _next_year(page: ClubPage) -> int:
    taken, today = {season.id for season in seasons.list_seasons(page.access).seasons}, page.access.now()
    year = today.year - (today.month < JULY)
    while _years(year, year + 1) in taken:
        year += 1
    return year


def _usual_weekday(season: Season | None) -> int:
    weekdays = [date.weekday() for date in season.days] if season else []
    return max(weekdays, key=weekdays.count, default=0)


def _years(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"
