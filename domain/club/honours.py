"""The champions of the years before the club kept its seasons here."""

from collections.abc import Collection, Iterable
from typing import Self

from domain.club import parts
from domain.club.context import Context
from domain.club.state import Club, ClubEvent
from domain.core.facts import Event, Form, Part, Recorded, TextRef
from domain.core.glossary import NewName, StartYear
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, NotFound, check_range

FIRST_YEAR = 1800
MAX_PAST_CHAMPIONS = 1000


class PastChampionRemoved(ClubEvent, frozen=True):
    """Their name is erased with it."""

    entry: int

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.erased_texts |= {club.past_champions.pop(self.entry).name.text_id}

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.PAST_CHAMPIONS]

    def in_words(self) -> Message:
        return say("A past champion is taken off the honours.")


def season_name(start_year: int) -> str:
    return f"{start_year}-{start_year + 1}"


class PastChampionForm(Form, frozen=True):
    """`start_year` is the year in which that season began."""

    start_year: StartYear
    name: NewName


class PastChampionAdded(ClubEvent, frozen=True):
    """The champion of a season that was not kept here. They need not be a member."""

    entry: int
    start_year: int
    name: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.past_champions[self.entry], club.past_champions_added = self, self.entry

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.PAST_CHAMPIONS]

    def in_words(self) -> Message:
        return say("A champion of {season} is added to the honours.", season=season_name(self.start_year))


def add_past_champion(club: Club, context: Context, form: PastChampionForm, decided: Collection[int]) -> list[Event]:
    """`decided` are the start years of the club's own seasons that have a champion."""
    check_range("start_year", form.start_year, FIRST_YEAR, context.today.year)
    if len(club.past_champions) >= MAX_PAST_CHAMPIONS:
        raise Conflict("too_many_champions", "A club can have {most} past champions.", most=MAX_PAST_CHAMPIONS)
    if form.start_year in {*decided, *(one.start_year for one in club.past_champions.values())}:
        season = season_name(form.start_year)
        context.warn("champion_twice", say("The honours have a champion for {season} already.", season=season))
    return [PastChampionAdded(club.past_champions_added + 1, form.start_year, context.name(form.name))]


def find_past_champion(club: Club, entry: int) -> PastChampionAdded:
    if entry not in club.past_champions:
        raise NotFound("not_found", "There is no entry {entry}.", entry=entry)
    return club.past_champions[entry]
