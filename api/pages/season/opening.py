"""Starting a season or a side event, and what it is called."""

import datetime as dt
from typing import Literal

from msgspec.structs import replace

from api.pages.core.fields import Fields
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, IN_SEASON, Pages, SeasonPage
from api.pages.core.slugs import free_slug
from api.pages.season import rules_form
from domain.core.fields import check_within
from domain.core.messages import say
from domain.core.refusals import Conflict, check_range
from domain.season.calendar import Repeat, check_span, days_by_pattern
from domain.season.opening import START_YEAR, SeasonChangeForm, SeasonForm
from domain.season.rules import DEFAULT_RULES, MAX_ROUNDS
from domain.season.side import side_rules
from domain.season.state import Season
from domain.wiezen.presets import PRESETS, usual_preset
from service.club.settings import get_club
from service.core.rights import Right
from service.games.starting import ids_taken
from service.season import seasons

Calendar = Literal["mondays", "pattern", "evening"]

JULY = 7
EVENING = dt.time(19, 30)
WEEK = [dt.date(2024, 1, 1 + weekday) for weekday in range(7)]  # Monday to Sunday, for their names

in_club, in_season = Pages(IN_CLUB), Pages(IN_SEASON)


@in_club.get("/new-season", Right.BOARD)
def ask_season(page: ClubPage) -> Reply:
    like = seasons.latest_league(page.access)
    usual = "pattern" if like and like.own_calendar and not like.is_one_day else "mondays"
    calendar = page.query.choice("calendar", Calendar | None) or usual
    preset = usual_preset(get_club(page.access).plays)
    rules = like.rules if like else replace(DEFAULT_RULES, tariff=PRESETS[preset])
    return page.render(
        "season/opening.html",
        calendar=calendar,
        year=_next_year(page),
        today=page.access.today(),
        week=WEEK,
        weekday=_usual_weekday(like),
        like=like and like.id,
        rules=replace(side_rules(rules), starts_at=EVENING, leftover="five") if calendar == "evening" else rules,
        preset=preset,
        words=rules_form,
        first=like is None,
    )


@in_club.post("/new-season", Right.BOARD)
def start_season(page: ClubPage) -> Reply:
    calendar: Calendar = page.form.choice("calendar", Calendar | None) or "mondays"
    form = replace(
        _read_calendar(page.form, calendar),
        rules=rules_form.read_rules(page.form),
        like=page.form.optional_text("like"),
        name=page.form.optional_text("name"),
        venue=page.form.optional_text("venue"),
    )
    if calendar == "evening":
        return _start_side_event(page, form)
    try:
        season = seasons.create_season(page.access, _with_free_id(page, form) if form.name else form)
    except Conflict as refusal:
        if refusal.field != "id":
            raise
        # Nobody typed an id here, so the refusal must speak of what it was made from.
        field = "start_year" if calendar == "mondays" else "name"
        raise Conflict(refusal.code, "Season {season} exists already.", field=field, season=form.id) from None
    notice = say("Season {season} is ready. Check its play days.", season=season.name or season.id)
    return page.redirect(f"{page.base}/seasons/{season.id}/days", notice)


@in_season.get("/details", Right.BOARD)
def show_details(page: SeasonPage) -> Reply:
    return page.render("season/details.html", season=seasons.get_season(page.access))


@in_season.post("/details", Right.BOARD)
def change_details(page: SeasonPage) -> Reply:
    form, was_side = page.form, seasons.get_season(page.access).side
    name, venue = form.optional_text("name") or "", form.optional_text("venue") or ""
    seasons.change_season(
        page.access, SeasonChangeForm(name, venue, None if form.flag("side") == was_side else not was_side)
    )
    return page.redirect(f"{page.base}/days", say("The settings are saved."))


def _start_side_event(page: ClubPage, form: SeasonForm) -> Reply:
    rules = replace(form.rules, extra_rounds=0)
    if page.form.flag("free_play"):
        rules = replace(rules, rounds=MAX_ROUNDS)
    free = _with_free_id(page, form)
    if free.id != form.id:
        page.ask(say("“{name}” is on that date already.", name=page.localizer.season_title(form.id)))
    season = seasons.create_season(page.access, replace(free, rules=rules, side=True))
    notice = say("“{name}” is started.", name=season.name or season.id)
    return page.redirect(f"{page.base}/seasons/{season.id}/days/{season.days[0].date}", notice)


def _with_free_id(page: ClubPage, form: SeasonForm) -> SeasonForm:
    """An id is made of dates, so that a name can come back, be mended and be erased."""
    return replace(form, id=free_slug(form.id, ids_taken(page.access, "seasons")))


def _read_calendar(form: Fields, calendar: Calendar) -> SeasonForm:
    if calendar == "mondays":
        year = form.integer("start_year")
        check_within("start_year", year, START_YEAR)  # before an id is made of it
        return SeasonForm(_years(year, year + 1), year)
    if calendar == "evening":
        date = form.date("date")
        check_span(date, date, "date", "date")
        return SeasonForm(date.isoformat(), days=(date,))
    first, last, weekday = form.date("first"), form.date("last"), form.integer("weekday")
    check_span(first, last, "first", "last")
    check_range("weekday", weekday, 0, 6)
    days = days_by_pattern(first, last, weekday, form.choice("repeat", Repeat))
    return SeasonForm(_years(first.year, last.year), days=days)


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


pages = [*in_club, *in_season]
