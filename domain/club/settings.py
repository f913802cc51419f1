"""Founding a club, its settings, and the seasons and games that it opens."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Self
from zoneinfo import available_timezones

from domain.club import parts
from domain.club.context import Context
from domain.club.hosting import check_id_free
from domain.club.plays import PLAYS, choose_plays
from domain.club.state import CardGame, Club, ClubEvent, Language
from domain.core.facts import Event, Form, Part, Recorded, TextRef
from domain.core.glossary import LANGUAGE, NewId, NewName, Public, TimeZone
from domain.core.messages import Message, SeasonTitle, say
from domain.core.refusals import Impossible

_on_this_machine = cache(available_timezones)


def is_time_zone(name: str) -> bool:
    """It must mean the same on every machine that the club's log is taken to."""
    # The system's own files beside the zones, such as localtime and posixrules, are in small letters.
    return name in _on_this_machine() and name[0].isupper() and name != "Factory"


def checked_time_zone(name: str) -> str:
    if not is_time_zone(name):
        raise Impossible(
            "unknown_time_zone", "That time zone is unknown. Use a name such as Europe/Brussels.", field="time_zone"
        )
    return name


def usable_time_zone(stored: str) -> str:
    """A log may hold a name that only another machine knew. The club must open all the same."""
    return stored if stored in _on_this_machine() else "UTC"


class ClubForm(Form, frozen=True):
    id: NewId
    name: NewName
    time_zone: TimeZone = "Europe/Brussels"
    language: Annotated[Language, LANGUAGE] = "nl"
    public: Public = False
    plays: Annotated[tuple[CardGame, ...] | None, PLAYS] = None


class ClubFounded(ClubEvent, frozen=True):
    club: str
    name: TextRef
    time_zone: str
    language: Language
    public: bool
    pass_key: TextRef  # signs table passes and calendar links

    def begin(self) -> Club:
        return Club(self.club, self.name, usable_time_zone(self.time_zone), self.language, self.public, self.pass_key)

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        """The club was made of it."""

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("The club's settings are saved.")


def found_club(context: Context, form: ClubForm, pass_key: str) -> list[Event]:
    name, time_zone = context.name(form.name), checked_time_zone(form.time_zone)
    founded = ClubFounded(form.id, name, time_zone, form.language, form.public, context.keep(pass_key))
    return [founded, *choose_plays((), form.plays)]


class ClubChangeForm(Form, frozen=True):
    """What is left out stays as it is."""

    name: NewName | None = None
    time_zone: TimeZone | None = None
    language: Annotated[Language | None, LANGUAGE] = None
    public: Public | None = None
    plays: Annotated[tuple[CardGame, ...] | None, PLAYS] = None


class ClubChanged(ClubEvent, frozen=True):
    name: TextRef
    time_zone: str
    language: Language
    public: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.name, club.language, club.public = self.name, self.language, self.public
        club.time_zone = usable_time_zone(self.time_zone)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SETTINGS]

    def in_words(self) -> Message:
        return say("The club's settings are saved.")


def change_club(club: Club, context: Context, form: ClubChangeForm) -> list[Event]:
    changed = ClubChanged(
        club.name if form.name is None else context.name(form.name),
        club.time_zone if form.time_zone in (None, club.time_zone) else checked_time_zone(form.time_zone or ""),
        form.language or club.language,
        club.public if form.public is None else form.public,
    )
    is_same = changed == ClubChanged(club.name, club.time_zone, club.language, club.public)
    return [*([] if is_same else [changed]), *choose_plays(club.plays, form.plays)]


class StreamOpened(ClubEvent, frozen=True):
    """The club started a season or a game, which has a stream of its own."""

    kind: str
    id: str

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.streams = (*club.streams, self)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=SeasonTitle(self.id) if self.kind == "seasons" else self.id)


def open_stream(club: Club, kind: str, slug: str) -> list[Event]:
    check_id_free(slug, club.stream_ids(kind))
    return [StreamOpened(kind, slug)]
