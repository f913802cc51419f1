"""The table draw: who sits with whom in the next round.

A seed gives the same draw everywhere. The search is bounded by steps, its costs are integers, and all
chance comes from `Random.random`, the one method whose sequence Python promises to keep.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, permutations
from typing import NamedTuple, TypeVar

Table = tuple[int, ...]

_Matrix = list[list[int]]
_Item = TypeVar("_Item")

_SEARCH_EFFORT = 48_000  # steps × players, since a step takes time in proportion to the players
_MOVERS_PER_STEP = 4
_LONGEST_REST = 3  # steps for which a player who has just moved stays put


class Room(NamedTuple):
    """What is settled before the draw. The tables of five are the last ones."""

    fives: int = 0
    at_five: Collection[int] = ()  # whose turn it is at a table of five; if empty, whoever comes last
    fixed: Mapping[int, int] = {}  # for a player, the index of their table

    def sizes(self, players: int) -> list[int]:
        fours, over = divmod(players - 5 * self.fives, 4)
        if not players or fours < 0 or over:
            raise ValueError(f"{players} players do not fill tables of four and {self.fives} of five")
        return [4] * fours + [5] * self.fives


FOURS = Room()


def seat_by_lot(players: Sequence[int], rng: random.Random, room: Room = FOURS) -> list[Table]:
    """Seat the players by a plain shuffle."""
    tables = _fill(_line_up(players, rng), room)
    return _with_seats_by_lot(tables, rng) if room.fixed else tables


def seat_by_rank(
    players: Sequence[int], ranks: Mapping[int, int], rng: random.Random, room: Room = FOURS
) -> list[Table]:
    """The best at the first table, and so on. The lot decides among equals, and among those without a rank."""
    line = sorted(_line_up(players, rng), key=lambda player: (player not in ranks, ranks.get(player, 0)))
    return _with_seats_by_lot(_fill(line, room), rng)


def seat_spread(
    players: Sequence[int],
    earlier: Iterable[Sequence[int]],
    rng: random.Random,
    room: Room = FOURS,
    today: Iterable[Sequence[int]] = (),
) -> list[Table]:
    """Keep the season's sum of squared meeting counts low, but let no pair meet a third time today if that can be.

    `earlier` is every table played so far, those of `today` included, and may name people who are absent.
    """
    tables = seat_by_lot(players, rng, room)
    if len(tables) == 1:
        return tables
    line = [player for table in tables for player in table]
    meetings = _count_meetings(line, earlier)
    if not any(map(any, meetings)):
        return tables

    met_today, sizes = _count_meetings(line, today), [len(table) for table in tables]
    movable = [index for index, player in enumerate(line) if player not in room.fixed]
    costs = _pair_costs(meetings)
    # With few tables, a third meeting can only be avoided by keeping people apart from the second round on.
    table_of = None if len(tables) < 4 else _search(_Seating(costs, sizes), movable, rng)
    if table_of is None or _meet_a_third_time(table_of, met_today):
        table_of = _search(_Seating(_minding_today(costs, met_today), sizes), movable, rng)
    groups: list[list[int]] = [[] for _ in tables]
    for player, table in zip(line, table_of, strict=True):
        groups[table].append(player)
    return _with_seats_by_lot(groups if room.fixed else sorted(_shuffled(groups, rng), key=len), rng)


def _line_up(players: Sequence[int], rng: random.Random) -> list[int]:
    """The players in a random order that owes nothing to the order they came in."""
    if len(set(players)) < len(players):
        raise ValueError("a player is listed more than once")
    return _shuffled(sorted(players), rng)


def _fill(line: Sequence[int], room: Room) -> list[Table]:
    """Those with a fixed table sit down first, and the others take the free seats in order."""
    free = sorted((player for player in line if player not in room.fixed), key=lambda player: player in room.at_five)
    queue, taken = iter(free), Counter(room.fixed.values())
    return [
        (
            *(player for player, table in sorted(room.fixed.items()) if table == index),
            *(next(queue) for _ in range(size - taken[index])),
        )
        for index, size in enumerate(room.sizes(len(line)))
    ]


def _with_seats_by_lot(tables: Iterable[Sequence[int]], rng: random.Random) -> list[Table]:
    """Seat 1 keeps the score, so nothing but the lot may say who gets it."""
    return [tuple(_shuffled(table, rng)) for table in tables]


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
    per_meeting = 2 * size * size  # more than a whole round's tie-breaks: up to 2 × size pairs, each below size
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


def _minding_today(costs: _Matrix, met_today: _Matrix) -> _Matrix:
    """A meeting today outweighs a whole round's other costs, and a third outweighs several seconds."""
    weight = 2 * len(costs) * max(map(max, costs)) + 1
    return [
        [cost + count * count * weight for cost, count in zip(row, counts, strict=True)]
        for row, counts in zip(costs, met_today, strict=True)
    ]


def _meet_a_third_time(table_of: Sequence[int], met_today: _Matrix) -> bool:
    return any(
        count >= 2 and table_of[one] == table_of[other]
        for one, row in enumerate(met_today)
        for other, count in enumerate(row)
    )


def _search(seating: "_Seating", movable: Sequence[int], rng: random.Random) -> list[int]:
    """Each player's table in the cheapest seating that a tabu search comes across.

    Every step makes the best swap on offer, even a bad one, which is how it leaves a local minimum.
    The two players then rest for a moment, so that the next step cannot undo it.
    """
    size = len(seating.costs)
    # A small field has few seatings to try; a large one needs about a step for every player.
    steps = min(2 * size * size, max(size, _SEARCH_EFFORT // size))
    best, lowest = seating.table_of.copy(), 0
    cost = 0  # relative to the first seating
    rests_through = [-1] * size
    for step in range(steps):
        free = [player for player in movable if rests_through[player] < step]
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

    def __init__(self, costs: _Matrix, sizes: Sequence[int]) -> None:
        self.costs, self.sizes = costs, sizes
        self.table_of = [table for table, size in enumerate(sizes) for _ in range(size)]
        self.cost_at = [
            [sum(column) for column in zip(*costs[end - size : end], strict=True)]
            for size, end in zip(sizes, accumulate(sizes), strict=True)
        ]

    def best_swap(self, free: Sequence[int], rng: random.Random) -> tuple[int, int, int] | None:
        """The change in cost, mover and partner of a good swap, or None if there is none.

        Nobody changes between a four and a five, since that goes in turn.
        """
        table_of, sizes = self.table_of, self.sizes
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
                if away != home and (best is None or change < best[0]) and sizes[away] == sizes[home]:
                    best = change, mover, partner
        return best

    def swap(self, one: int, other: int) -> None:
        for leaving, joining in ((one, other), (other, one)):
            table = self.table_of[leaving]
            columns = zip(self.cost_at[table], self.costs[leaving], self.costs[joining], strict=True)
            self.cost_at[table] = [cost - lost + gained for cost, lost, gained in columns]
        self.table_of[one], self.table_of[other] = self.table_of[other], self.table_of[one]
