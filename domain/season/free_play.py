"""Free play: four or five people sit down and begin, without a draw."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from domain.club.context import Context
from domain.club.directory import Directory, bare_letters
from domain.club.members import MemberAdded, add_members, very_like
from domain.club.state import Club
from domain.core.facts import MAX_NAME, Event, Form, clean_text
from domain.core.fields import about, listing
from domain.core.glossary import OWN_RULES
from domain.core.messages import say
from domain.core.refusals import Conflict, Impossible
from domain.season.attendance import open_day
from domain.season.boompje import Boompje
from domain.season.draw.rounds import RoundForm, SwapForm, TableForm, add_table, draw_round, swap_players
from domain.season.opening import SeasonOpened
from domain.season.rules import MAX_ROUNDS, Rulebook, RulesForm, amended
from domain.season.side import SideDeclared, side_rules
from domain.season.state import Season, in_play

FEWEST, MOST = 4, 5


class PlayForm(Form, frozen=True):
    """A name that the club knows is that member, and any other becomes one."""

    players: Annotated[
        tuple[str | int, ...],
        about("Four or five names or member numbers, in seat order.", ["An", "Bo", 7, "Do"]),
        listing(FEWEST, MOST),
    ]
    rules: Annotated[RulesForm, OWN_RULES] = RulesForm()
    season: Annotated[str | None, about("A side event of today to play in. Left out: an evening among friends.")] = None


def find_players(
    club: Club, context: Context, directory: Directory, typed: Sequence[str | int]
) -> tuple[tuple[int, ...], list[Event]]:
    """Their numbers, and the events that make members of those who are new."""
    if not FEWEST <= len(typed) <= MOST:
        raise Impossible(
            "wrong_length", "A table takes four or five players, not {given}.", field="players", given=len(typed)
        )
    found = [one if isinstance(one, int) else _known(directory, one) for one in typed]
    new = [one for one in found if isinstance(one, str)]
    for index, name in enumerate(new):
        if bare_letters(name) in map(bare_letters, new[:index]):
            raise Impossible("player_twice", "{member} is named twice.", field="players", member=name)
        _warn_of_first_name(context, directory, name)
    added = add_members(club, context, directory.names, new)
    numbers = (one.member for one in added if isinstance(one, MemberAdded))
    return tuple(one if isinstance(one, int) else next(numbers) for one in found), added


def open_among_friends(slug: str, now: dt.datetime, like: Rulebook, form: RulesForm) -> list[Event]:
    time = dt.time(now.hour, now.minute)
    usual = replace(
        side_rules(like),
        rank_by="score",
        counting="all",
        title="shared",
        leftover="five",
        rounds=MAX_ROUNDS,
        extra_rounds=0,
        starts_at=time,
        sign_in_by=time,
    )
    return [SeasonOpened(slug, None, amended(usual, form), (now.date(),)), SideDeclared(True)]


def takes_another(season: Season, today: dt.date, form: RulesForm) -> bool:
    """Whether an evening among friends can go on, under these rules."""
    if not season.side or season.finished or today not in season.days or season.days[today].closed_at:
        return False
    return amended(season.rules, form) == season.rules


def check_free_play(season: Season, side: bool, form: PlayForm) -> None:
    if not side:
        raise Conflict("not_a_side_event", "Only a side event has free play.", field="season")
    if amended(season.rules, form.rules) != season.rules:
        raise Impossible("invalid_rules", "This event has rules of its own already.", field="rules")


def sit_down(season: Season, context: Context, players: tuple[int, ...]) -> list[Event]:
    """They get a table in the round after the last that any of them played, unless an empty sheet is waiting."""
    today = open_day(season, context.today).date
    context.check_players(players)
    if waiting := empty_sheet(season, today, players):
        return _reseat(season, context, waiting, players)
    earlier = [one for one in season.league_boompjes() if one.date == today and set(players) & set(one.players)]
    for one in earlier:
        if one.status == "open":
            message = say("Boompje {number}, with some of these players, is not finished.", number=one.number)
            context.warn("game_under_way", message)
    round = max((one.round for one in earlier), default=0) + 1
    if round in (one.number for one in season.rounds_of(today)):
        return add_table(season, context, today, round, TableForm(players))
    return draw_round(season, context, today, RoundForm(tables=(players,), round=round))


def empty_sheet(season: Season, today: dt.date, players: Sequence[int]) -> Boompje | None:
    theirs = (one for one in season.league_boompjes() if one.date == today and set(one.players) == set(players))
    return next((one for one in theirs if not in_play(one)), None)


def _reseat(season: Season, context: Context, boompje: Boompje, players: Sequence[int]) -> list[Event]:
    seats, events = list(boompje.players), []
    for seat, member in enumerate(players):
        if (other := seats[seat]) != member:
            events += swap_players(season, context, boompje.date, boompje.round, SwapForm((other, member)))
            seats[seats.index(member)], seats[seat] = other, member
    return events


def _known(directory: Directory, typed: str) -> int | str:
    name = clean_text("players", typed, MAX_NAME)
    if re.fullmatch("[0-9]{1,9}", name):
        return int(name)
    fitting = directory.fitting(name)
    if len(fitting) > 1:
        raise Impossible(
            "ambiguous_name",
            "“{name}” fits members {numbers}. Give the member's number.",
            field="players",
            name=name,
            numbers=tuple(fitting[:10]),
        )
    return fitting[0] if fitting else name


def _warn_of_first_name(context: Context, directory: Directory, name: str) -> None:
    """At a table, people go by one of their names."""
    for other in directory.names.values():
        if bare_letters(name) in map(bare_letters, other.split()):
            context.warn("near_match", very_like(name, other))
            return
