"""The champions of the years before the club kept its seasons here."""

from collections.abc import Collection

from domain.club import events as e
from domain.club.state import Club
from domain.context import Context
from domain.core.facts import Event, Form
from domain.core.glossary import Name, StartYear
from domain.core.messages import say
from domain.core.refusals import Conflict, NotFound, check_range

FIRST_YEAR = 1800
MAX_PAST_CHAMPIONS = 1000


class PastChampionForm(Form, frozen=True):
    """`start_year` is the year in which that season began."""

    start_year: StartYear
    name: Name


def add_past_champion(club: Club, context: Context, form: PastChampionForm, decided: Collection[int]) -> list[Event]:
    """`decided` are the start years of the club's own seasons that have a champion."""
    check_range("start_year", form.start_year, FIRST_YEAR, context.today.year)
    if len(club.past_champions) >= MAX_PAST_CHAMPIONS:
        raise Conflict("too_many_champions", "A club can have {most} past champions.", most=MAX_PAST_CHAMPIONS)
    if form.start_year in {*decided, *(one.start_year for one in club.past_champions.values())}:
        season = e.season_name(form.start_year)
        context.warn("champion_twice", say("The honours have a champion for {season} already.", season=season))
    return [e.PastChampionAdded(club.past_champions_added + 1, form.start_year, context.name(form.name))]


def find_past_champion(club: Club, entry: int) -> e.PastChampionAdded:
    if entry not in club.past_champions:
        raise NotFound("not_found", "There is no entry {entry}.", entry=entry)
    return club.past_champions[entry]
