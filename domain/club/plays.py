"""What a club plays. The pages show only that; no request is refused for it."""

from collections.abc import Iterable
from typing import Self, get_args

from domain.club import parts
from domain.club.seasons import seasons_in_use
from domain.club.state import CardGame, Club, ClubEvent
from domain.core.facts import Event, Part, Recorded
from domain.core.fields import about
from domain.core.messages import Message, say
from domain.core.refusals import Impossible

PLAYS = about("What the pages show. Whatever the club has a season or a game of is among it.", ["wiezen"])

LEAGUE_GAMES: tuple[CardGame, ...] = ("wiezen", "kleurenwiezen", "rikken")  # these are played in seasons
TABLE_GAMES: tuple[CardGame, ...] = ("kratzen", "boston")


class PlaysChosen(ClubEvent, frozen=True):
    plays: tuple[CardGame, ...]

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.plays = self.plays

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.SETTINGS]

    def in_words(self) -> Message:
        return say("What the club plays is saved.")


def choose_plays(before: tuple[CardGame, ...], plays: tuple[CardGame, ...] | None) -> list[Event]:
    if plays == ():
        raise Impossible("choice_needed", "Choose at least one game.", field="plays")
    return [] if plays is None or _in_order(plays) == before else [PlaysChosen(_in_order(plays))]


def played_by(club: Club) -> tuple[CardGame, ...]:
    """What it said and what it has. A club that has said nothing and has nothing is offered everything."""
    plays = {*club.plays, *(game for game in TABLE_GAMES if club.stream_ids(game))}
    if (seasons_in_use(club) or club.past_champions) and plays.isdisjoint(LEAGUE_GAMES):
        plays.add("wiezen")
    return _in_order(plays or ("wiezen", *TABLE_GAMES))


def _in_order(plays: Iterable[CardGame]) -> tuple[CardGame, ...]:
    return tuple(sorted(set(plays), key=get_args(CardGame).index))
