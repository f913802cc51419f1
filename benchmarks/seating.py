"""How well `spread` mixes a season, beside a plain shuffle. Run with `python -m benchmarks.seating`."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from statistics import median

from domain.season.draw.seating import Table, seat_by_lot, seat_spread

Draw = Callable[[Sequence[int], Sequence[Table], Sequence[Table], random.Random], list[Table]]

SEEDS = range(10)  # for reporting only: tune the search on other seeds
ROUNDS_A_DAY = 3
REPEATS = "repeat meetings"
MOST_MEETINGS = "most meetings of a pair"
STUCK_DAYS = "days with a pair together in all three rounds"
TARGET_MS = 150


@dataclass(frozen=True)
class Case:
    members: int
    rounds: int
    targets: dict[str, int]
    turnout: float = 1  # each member's chance of coming on a day

    def __str__(self) -> str:
        return f"{self.members} × {self.rounds}" + (f", {self.turnout:.0%} come" if self.turnout < 1 else "")


CASES = [
    Case(8, 30, {STUCK_DAYS: 0}),
    Case(12, 30, {STUCK_DAYS: 0}),
    Case(28, 9, {REPEATS: 29}),
    Case(32, 10, {REPEATS: 32}),
    Case(60, 30, {MOST_MEETINGS: 2}),
    Case(14, 30, {STUCK_DAYS: 0}, turnout=0.8),
    Case(34, 30, {STUCK_DAYS: 0}, turnout=0.8),
]


@dataclass(frozen=True)
class Season:
    measures: dict[str, int]
    ms_per_round: float


def lot(players: Sequence[int], _earlier: Sequence[Table], _today: Sequence[Table], rng: random.Random) -> list[Table]:
    return seat_by_lot(players, rng)


def spread(players: Sequence[int], earlier: Sequence[Table], today: Sequence[Table], rng: random.Random) -> list[Table]:
    return seat_spread(players, earlier, rng, today=today)


def meetings(tables: Iterable[Table]) -> list[int]:
    return list(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values())


def present(case: Case, door: random.Random) -> list[int]:
    """At least eight, in the order in which they will sit out."""
    while len(come := [member for member in range(case.members) if door.random() < case.turnout]) < 8:
        pass
    return door.sample(come, len(come))


def play_season(draw: Draw, case: Case, seed: int) -> Season:
    rng, door = random.Random(seed), random.Random(f"door {seed}")
    tables: list[Table] = []
    stuck_days, elapsed = 0, 0.0
    for first in range(0, case.rounds, ROUNDS_A_DAY):
        queue, start_of_day = present(case, door), len(tables)
        out = len(queue) % 4
        for _ in range(min(ROUNDS_A_DAY, case.rounds - first)):
            started = time.process_time()
            tables += draw(queue[out:], tables, tables[start_of_day:], rng)
            elapsed += time.process_time() - started
            queue = queue[out:] + queue[:out]
        stuck_days += max(meetings(tables[start_of_day:])) == ROUNDS_A_DAY
    counts = meetings(tables)
    measures = {REPEATS: sum(count - 1 for count in counts), MOST_MEETINGS: max(counts), STUCK_DAYS: stuck_days}
    return Season(measures, 1000 * elapsed / (case.rounds - 1))  # the first round needs no search


def summary(values: Sequence[float], decimals: int = 1) -> str:
    middle, low, high = (round(pick(values), decimals) for pick in (median, min, max))
    return f"{middle:g} ({low:g}–{high:g})"


def verdict(values: Sequence[float], target: int) -> str:
    """A target of none at all must hold for every seed, any other for the median."""
    return f"≤ {target}: {'met' if (median(values) if target else max(values)) <= target else '**missed**'}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    print(f"Median (range) over {len(SEEDS)} seeds, with {ROUNDS_A_DAY} rounds a day. Times are processor time.\n")
    print_row("Players × rounds", "Measure", "Shuffle", "Spread", "Target")
    print_row("---", "---", "---:", "---:", "---")
    for case in CASES:
        by_lot = [play_season(lot, case, seed) for seed in SEEDS]
        by_spread = [play_season(spread, case, seed) for seed in SEEDS]
        # A long season has more meetings than there are pairs, so some repeats cannot be helped.
        unavoidable = case.members // 4 * 6 * case.rounds - comb(case.members, 2) if case.turnout == 1 else 0
        for measure in (REPEATS, MOST_MEETINGS, STUCK_DAYS):
            shuffled, mixed = ([season.measures[measure] for season in seasons] for seasons in (by_lot, by_spread))
            label = f"{measure} ({unavoidable} unavoidable)" if measure == REPEATS and unavoidable > 0 else measure
            outcome = verdict(mixed, case.targets[measure]) if measure in case.targets else ""
            print_row(str(case), label, summary(shuffled), summary(mixed), outcome)
        lot_ms = [season.ms_per_round for season in by_lot]
        spread_ms = [season.ms_per_round for season in by_spread]
        print_row(str(case), "ms a round", summary(lot_ms, 2), summary(spread_ms), verdict(spread_ms, TARGET_MS))


if __name__ == "__main__":
    main()
