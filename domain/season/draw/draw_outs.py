"""Who is drawn out of a round, and who sits at a table of five: each in turn."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from domain.season.rules import Rulebook
from domain.season.state import DrawOutCause, Season

Claim = dict[DrawOutCause, tuple[object, ...]]
"""A player's sort key for each criterion, in order of priority. The lowest key sits out first."""


Turn = tuple[tuple[dt.date, int], int]
"""A round, and a member who had a turn in it."""


def leftover(rules: Rulebook, players: int) -> tuple[int, int]:
    """How many tables get a fifth player, and how many players are drawn out."""
    tables, over = divmod(players, 4)
    fives = min(tables, over) if rules.leftover == "five" else 0
    return fives, over - fives


def draw_out(
    season: Season, date: dt.date, round: int, players: Sequence[int], volunteers: Collection[int], lot: Random
) -> dict[int, DrawOutCause]:
    """Those left over from the tables, each with the first criterion on which they differ from the next in line."""
    if season.is_extra(round):
        claims = _extra_round_claims(season, players)
    else:
        claims = _claims(season, (date, round), players, _draw_outs(season))
    for member in sorted(players):
        claims[member] = {"volunteer": (member not in volunteers,), **claims[member], "lot": (lot.random(), member)}
    queue = sorted(players, key=lambda member: list(claims[member].values()))
    _, left_over = leftover(season.rules, len(players))
    next_in_line = claims[queue[left_over]]
    return {
        member: "volunteer"
        if member in volunteers
        else next(test for test, claim in claims[member].items() if claim != next_in_line[test])
        for member in queue[:left_over]
    }


def turn_at_five(
    season: Season, date: dt.date, round: int, players: Sequence[int], seats: int, lot: Random
) -> set[int]:
    fives = (one for one in season.league_boompjes() if len(one.players) == 5)
    turns = [((one.date, one.round), member) for one in fives for member in one.players]
    claims = _claims(season, (date, round), players, turns)
    return set(sorted(sorted(players), key=lambda member: (*claims[member].values(), lot.random()))[:seats])


def turns_taken(season: Season, through: dt.date = dt.date.max) -> Counter[int]:
    return Counter(member for (date, _), member in _draw_outs(season) if date <= through)


def _draw_outs(season: Season) -> list[Turn]:
    rounds = ((when, round) for when, round in season.rounds.items() if not season.is_extra(round.number))
    return [(when, member) for when, round in rounds for member in round.drawn_out]


def _claims(
    season: Season, now: tuple[dt.date, int], players: Sequence[int], turns: Sequence[Turn]
) -> dict[int, Claim]:
    today = Counter(member for (date, _), member in turns if date == now[0])
    this_season = Counter(member for _, member in turns)
    last_turn = _first_rounds(season, now) | {member: when for when, member in sorted(turns) if when < now}
    return {
        member: {
            "fewest_today": (today[member],),
            "longest_ago": last_turn.get(member, now),
            "fewest_this_season": (this_season[member],),
        }
        for member in players
    }


def _first_rounds(season: Season, now: tuple[dt.date, int]) -> dict[int, tuple[dt.date, int]]:
    """A player's first round counts as a turn, so that newcomers join at the back."""
    appearances = [
        ((result.date, result.round), result.member) for result in season.results.values() if not result.void
    ]
    appearances += [((one.date, one.round), member) for one in season.league_boompjes() for member in one.players]
    appearances += [(when, member) for when, round in season.rounds.items() for member in round.drawn_out]
    return {member: when for when, member in sorted(appearances, reverse=True) if when < now}


def _extra_round_claims(season: Season, players: Sequence[int]) -> dict[int, Claim]:
    boompjes = Counter(member for boompje in season.league_boompjes() for member in boompje.players)
    boompjes.update(result.member for result in season.results.values() if not result.void)
    return {member: {"most_boompjes": (-boompjes[member],)} for member in players}
