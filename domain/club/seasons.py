"""Which of a club's seasons is the current one, and putting away one that was made by mistake."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Annotated

from domain.club import events as e
from domain.club.state import Club
from domain.context import Context
from domain.core.facts import Event, Form
from domain.core.fields import about
from domain.core.messages import say
from domain.core.refusals import Conflict, Impossible, NotFound


class CurrentSeasonForm(Form, frozen=True):
    """Null leaves the choice to the date."""

    season: Annotated[str | None, about("A season's id.", "2026-2027")]


class PutAwayForm(Form, frozen=True):
    season: Annotated[str, about("A season's id.", "2026-2027")]


def seasons_in_use(club: Club) -> list[str]:
    return [slug for slug in club.stream_ids("seasons") if slug not in club.seasons_put_away]


def chosen_season(club: Club) -> str | None:
    return None if club.chosen_season in club.seasons_put_away else club.chosen_season


def season_by_date(play_days: Mapping[str, Collection[date]], today: date) -> str | None:
    """The season that is being played, or else the nearest in time. Of equals, the one that began or was made last."""

    def remoteness(slug: str) -> tuple[int, int]:
        first, last = min(play_days[slug], default=date.max), max(play_days[slug], default=date.max)
        return max((first - today).days, (today - last).days, 0), -first.toordinal()

    return min(reversed(list(play_days)), key=remoteness, default=None)


def choose_season(club: Club, form: CurrentSeasonForm) -> list[Event]:
    if form.season is not None:
        _check_known(club, form.season)
    if form.season in club.seasons_put_away:
        raise Conflict(
            "season_put_away", "Season {season} is put away. Bring it back first.", field="season", season=form.season
        )
    return [] if form.season == club.chosen_season else [e.SeasonChosen(form.season)]


def put_away(club: Club, context: Context, form: PutAwayForm, has_entries: bool) -> list[Event]:
    _check_known(club, form.season)
    if form.season in club.seasons_put_away:
        return []
    if has_entries:
        context.warn(
            "season_in_use",
            say(
                "Season {season} has results or money in it. They are kept, but out of sight until you bring it back.",
                season=form.season,
            ),
        )
    return [e.SeasonPutAway(form.season)]


def bring_back(club: Club, season: str) -> list[Event]:
    if season not in club.stream_ids("seasons"):
        raise NotFound("not_found", "The club has no such season.")
    return [e.SeasonBroughtBack(season)] if season in club.seasons_put_away else []


def _check_known(club: Club, season: str) -> None:
    if season not in club.stream_ids("seasons"):
        raise Impossible("unknown_season", "The club has no such season.", field="season")
