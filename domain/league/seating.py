"""The table draw: who sits with whom in the next round.

A seed gives the same draw everywhere. The search is bounded by steps, its costs are integers, and all
chance comes from `Random.random`, the one method whose sequence Python promises to keep.
"""

import random
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import TypeVar

Table = tuple[int, int, int, int]

_Matrix = list[list[int]]
_Item = TypeVar("_Item")

_SEARCH_EFFORT = 48_000  # steps × players, since a step takes time in proportion to the players
_MOVERS_PER_STEP = 4
_LONGEST_REST = 3  # steps for which a player who has just moved stays put


def seat_by_lot(players: Sequence[int], rng: random.Random) -> list[Table]:
    """Seat the players by a plain shuffle."""
    return _tables(_line_up(players, rng))


def seat_spread(players: Sequence[int], earlier: Iterable[Sequence[int]], rng: random.Random) -> list[Table]:
    """Seat the players so that the season's sum of squared meeting counts stays low.

    `earlier` is every table played so far, and may name people who are absent today.
    """
    line = _line_up(players, rng)
    if len(line) == 4:
        return _tables(line)
    meetings = _count_meetings(line, earlier)
    if not any(map(any, meetings)):
        return _tables(line)

    table_of = _search(_pair_costs(meetings), rng)
    groups: list[list[int]] = [[] for _ in range(len(line) // 4)]
    for player, table in zip(line, table_of, strict=True):
        groups[table].append(player)
    # Seat 1 keeps the score, so the search must have no say in who gets it.
    return _tables([player for group in _shuffled(groups, rng) for player in _shuffled(group, rng)])


def _line_up(players: Sequence[int], rng: random.Random) -> list[int]:
    """The players in a random order that owes nothing to the order they came in."""
    if not players or len(players) % 4:
        raise ValueError(f"{len(players)} players do not fill tables of four")
    if len(set(players)) < len(players):
        raise ValueError("a player is listed more than once")
    return _shuffled(sorted(players), rng)


def _tables(line: Sequence[int]) -> list[Table]:
    return [(line[i], line[i + 1], line[i + 2], line[i + 3]) for i in range(0, len(line), 4)]


def _shuffled(items: Iterable[_Item], rng: random.Random) -> list[_Item]:
    # Not `rng.shuffle`, which may change between Python versions.
    return sorted(items, key=lambda _: rng.random())


def _count_meetings(line: Sequence[int], earlier: Iterable[Sequence[int]]) -> _Matrix:
    """How often each pair has met. From here on, a player is known by their place in the line."""
    place = {player: index for index, player in enumerate(line)}
    meetings = [[0] * len(line) for _ in line]
    for table in earlier:
        present = {place[player] for player in table if player in place}
        for one, other in permutations(present, 2):
            meetings[one][other] += 1
    return meetings


def _pair_costs(meetings: _Matrix) -> _Matrix:
    """What it costs to put each pair at one table.

    One more meeting raises a pair's square from m² by 2m + 1, so the best round is the one with the
    fewest earlier meetings at its tables. Ties go to pairs with few strangers in common: the other
    pairs are easier to build a fresh table around, and are worth keeping for later rounds.
    """
    size = len(meetings)
    per_meeting = 2 * size * size  # more than a whole round's tie-breaks: 1.5 × size pairs, each below size
    stranger_bits = [
        sum(1 << other for other, count in enumerate(row) if count == 0 and other != player)
        for player, row in enumerate(meetings)
    ]
    costs = [
        [count * per_meeting + (mine & theirs).bit_count() for count, theirs in zip(row, stranger_bits, strict=True)]
        for row, mine in zip(meetings, stranger_bits, strict=True)
    ]
    for player in range(size):
        costs[player][player] = 0
    return costs


def _search(costs: _Matrix, rng: random.Random) -> list[int]:
    """Each player's table in the cheapest seating that a tabu search comes across.

    Every step makes the best swap on offer, even a bad one, which is how it leaves a local minimum.
    The two players then rest for a moment, so that the next step cannot undo it.
    """
    size = len(costs)
    # A small field has few seatings to try; a large one needs about a step for every player.
    steps = min(2 * size * size, max(size, _SEARCH_EFFORT // size))
    seating = _Seating(costs)
    best, lowest = seating.table_of.copy(), 0
    cost = 0  # relative to the first seating
    rests_through = [-1] * size
    for step in range(steps):
        free = [player for player in range(size) if rests_through[player] < step]
        swap = seating.best_swap(free, rng)
        if swap is None:
            continue
        change, mover, partner = swap
        seating.swap(mover, partner)
        for player in (mover, partner):
            rests_through[player] = step + 1 + int(rng.random() * _LONGEST_REST)
        cost += change
        if cost < lowest:
            best, lowest = seating.table_of.copy(), cost
    return best


class _Seating:
    """A seating that knows what every player would cost at every table, so a swap is quick to price."""

    def __init__(self, costs: _Matrix) -> None:
        self.costs = costs
        self.table_of = [player // 4 for player in range(len(costs))]
        self.cost_at = [
            [sum(column) for column in zip(*costs[first : first + 4], strict=True)] for first in range(0, len(costs), 4)
        ]

    def best_swap(self, free: Sequence[int], rng: random.Random) -> tuple[int, int, int] | None:
        """The change in cost, mover and partner of a good swap, or None if all the free share a table."""
        table_of = self.table_of
        current = [self.cost_at[table][player] for player, table in enumerate(table_of)]
        # Badly seated players go first, with enough chance mixed in to keep the search from circling.
        movers = sorted(free, key=lambda player: current[player] * rng.random())[-_MOVERS_PER_STEP:]
        best = None
        for mover in movers:
            home = table_of[mover]
            moving_to = [cost[mover] - current[mover] for cost in self.cost_at]
            at_home, with_mover = self.cost_at[home], self.costs[mover]
            for partner in free:
                away = table_of[partner]
                # Both prices count the other player, who will have left that table.
                change = moving_to[away] + at_home[partner] - current[partner] - 2 * with_mover[partner]
                if away != home and (best is None or change < best[0]):
                    best = change, mover, partner
        return best

    def swap(self, one: int, other: int) -> None:
        for leaving, joining in ((one, other), (other, one)):
            table = self.table_of[leaving]
            columns = zip(self.cost_at[table], self.costs[leaving], self.costs[joining], strict=True)
            self.cost_at[table] = [cost - lost + gained for cost, lost, gained in columns]
        self.table_of[one], self.table_of[other] = self.table_of[other], self.table_of[one]
