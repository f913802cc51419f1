"""What a club calls its seasons, which is the current one, and putting away one that was made by mistake."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import date
from itertools import count
from typing import Annotated, Self

from domain.club import parts
from domain.club.context import Context
from domain.club.state import Club, ClubEvent
from domain.core.facts import Event, Form, Part, Recorded, TextRef
from domain.core.fields import about
from domain.core.messages import Message, SeasonTitle, say
from domain.core.refusals import Conflict, Impossible, NotFound


def seasons_in_use(club: Club) -> list[str]:
    return [slug for slug in club.stream_ids("seasons") if slug not in club.seasons_put_away]


def friends_ids(day: date) -> Iterator[str]:
    """The ids that the evenings among friends of one day get, in turn."""
    return (f"play-{day}" if nth == 1 else f"play-{day}-{nth}" for nth in count(1))


def among_friends(slug: str) -> date | None:
    """The day on which it was started, if this is such an id."""
    found = re.fullmatch(r"play-(\d{4}-\d\d-\d\d)(-\d+)?", slug)
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def season_by_date(play_days: Mapping[str, Collection[date]], today: date) -> str | None:
    """The season that is being played, or else the nearest in time. Of equals, the one that began or was made last."""

    def remoteness(slug: str) -> tuple[int, int]:
        first, last = min(play_days[slug], default=date.max), max(play_days[slug], default=date.max)
        return max((first - today).days, (today - last).days, 0), -first.toordinal()

    return min(reversed(list(play_days)), key=remoteness, default=None)


class SeasonNamed(ClubEvent, frozen=True):
    """The club keeps these, so that whoever reads its results may read them, and a list needs no season's log."""

    season: str
    name: TextRef | None
    venue: TextRef | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.season_names[self.season] = self

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        return say("The name and the venue of {season} are saved.", season=SeasonTitle(self.season))


def naming_of(club: Club, season: str) -> SeasonNamed:
    return club.season_names.get(season) or SeasonNamed(season, None, None)


def name_season(
    club: Club,
    context: Context,
    season: str,
    name: str | None,
    venue: str | None,
    read: Callable[[TextRef | None], str | None],
) -> list[Event]:
    """None leaves a text as it is, and a blank takes it away."""

    def kept(field: str, old: TextRef | None, text: str | None) -> TextRef | None:
        if text is None or text == read(old):
            return old
        return context.name(text, field) if text.strip() else None

    before = naming_of(club, season)
    after = SeasonNamed(season, kept("name", before.name, name), kept("venue", before.venue, venue))
    return [] if after == before else [after]


class CurrentSeasonForm(Form, frozen=True):
    """Null leaves the choice to the date."""

    season: Annotated[str | None, about("A season's id.", "2026-2027")]


class SeasonChosen(ClubEvent, frozen=True):
    """The board makes it the club's current season. None leaves that to the date again."""

    season: str | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.chosen_season = self.season

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        if self.season is None:
            return say("The current season now follows the date.")
        return say("{season} is now the current season.", season=SeasonTitle(self.season))


def choose_season(club: Club, form: CurrentSeasonForm, eligible: Collection[str]) -> list[Event]:
    if form.season is not None:
        _check_known(club, form.season)
    if form.season in club.seasons_put_away:
        raise Conflict(
            "season_put_away",
            "Season {season} is put away. Bring it back first.",
            field="season",
            season=SeasonTitle(form.season),
        )
    if form.season is not None and form.season not in eligible:
        raise Conflict(
            "side_event", "A side event cannot be the current season while the club has a league.", field="season"
        )
    return [] if form.season == club.chosen_season else [SeasonChosen(form.season)]


class PutAwayForm(Form, frozen=True):
    season: Annotated[str, about("A season's id.", "2026-2027")]


class SeasonPutAway(ClubEvent, frozen=True):
    """It was made by mistake. Its log stays."""

    season: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.seasons_put_away |= {self.season}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        return say("Season {season} is put away.", season=SeasonTitle(self.season))


def put_away(club: Club, context: Context, form: PutAwayForm, has_entries: bool) -> list[Event]:
    _check_known(club, form.season)
    if form.season in club.seasons_put_away:
        return []
    if has_entries:
        context.warn(
            "season_in_use",
            say(
                "Season {season} has results or money in it. "
                "They are kept, but out of sight and out of the kas until you bring it back.",
                season=SeasonTitle(form.season),
            ),
        )
    return [SeasonPutAway(form.season)]


class SeasonBroughtBack(ClubEvent, frozen=True):
    season: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.seasons_put_away -= {self.season}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SEASONS]

    def in_words(self) -> Message:
        return say("Season {season} is brought back.", season=SeasonTitle(self.season))


def bring_back(club: Club, season: str) -> list[Event]:
    if season not in club.stream_ids("seasons"):
        raise NotFound("not_found", "The club has no such season.")
    return [SeasonBroughtBack(season)] if season in club.seasons_put_away else []


def _check_known(club: Club, season: str) -> None:
    if season not in club.stream_ids("seasons"):
        raise Impossible("unknown_season", "The club has no such season.", field="season")
