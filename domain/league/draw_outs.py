"""Who is drawn out of a round: each in turn."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from domain.league.events.days import DrawOutCause
from domain.league.season import FOURTH_ROUND, Season

Claim = dict[DrawOutCause, tuple[object, ...]]
"""A player's sort key for each criterion, in order of priority. The lowest key sits out first."""


def draw_out(
    season: Season, date: dt.date, round: int, players: Sequence[int], volunteers: Collection[int], lot: Random
) -> dict[int, DrawOutCause]:
    """Those left over from the fours, each with the first criterion on which they differ from the next in line."""
    claims = _fourth_round_claims(season, players) if round == FOURTH_ROUND else _claims(season, date, round, players)
    for member in sorted(players):
        claims[member] = {"volunteer": (member not in volunteers,), **claims[member], "lot": (lot.random(), member)}
    queue = sorted(players, key=lambda member: list(claims[member].values()))
    left_over = len(players) % 4
    next_in_line = claims[queue[left_over]]
    return {
        member: "volunteer"
        if member in volunteers
        else next(test for test, claim in claims[member].items() if claim != next_in_line[test])
        for member in queue[:left_over]
    }


def turns_taken(season: Season, through: dt.date = dt.date.max) -> Counter[int]:
    rounds = (round for round in season.rounds.values() if round.costs_a_turn and round.date <= through)
    return Counter(member for round in rounds for member in round.drawn_out)


def _claims(season: Season, date: dt.date, round: int, players: Sequence[int]) -> dict[int, Claim]:
    today = Counter(member for other in season.rounds_of(date) if other.costs_a_turn for member in other.drawn_out)
    this_season, last_turn = turns_taken(season), _last_turns(season, (date, round))
    return {
        member: {
            "fewest_today": (today[member],),
            "longest_ago": last_turn.get(member, (date, round)),
            "fewest_this_season": (this_season[member],),
        }
        for member in players
    }


def _last_turns(season: Season, now: tuple[dt.date, int]) -> dict[int, tuple[dt.date, int]]:
    """A player's first round counts as a turn, so that newcomers join at the back."""
    appearances = [
        ((result.date, result.round), result.member) for result in season.results.values() if not result.void
    ]
    appearances += [((one.date, one.round), member) for one in season.league_boompjes() for member in one.players]
    appearances += [(when, member) for when, round in season.rounds.items() for member in round.drawn_out]
    first_rounds = {member: when for when, member in sorted(appearances, reverse=True) if when < now}
    turns = {
        member: when
        for when, round in sorted(season.rounds.items())
        if when < now and round.costs_a_turn
        for member in round.drawn_out
    }
    return first_rounds | turns


def _fourth_round_claims(season: Season, players: Sequence[int]) -> dict[int, Claim]:
    boompjes = Counter(member for boompje in season.league_boompjes() for member in boompje.players)
    boompjes.update(result.member for result in season.results.values() if not result.void)
    return {member: {"most_boompjes": (-boompjes[member],)} for member in players}
