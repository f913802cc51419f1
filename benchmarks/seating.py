"""How well `spread` mixes a season, beside a plain shuffle. Run with `python -m benchmarks.seating`."""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from statistics import median

from domain.league.seating import Table, seat_by_lot, seat_spread

Draw = Callable[[Sequence[int], Sequence[Table], random.Random], list[Table]]

SEEDS = range(10)  # for reporting only: tune the search on other seeds
REPEATS = "repeat meetings"
MOST_MEETINGS = "most meetings of a pair"
TARGETS = [(28, 9, REPEATS, 29), (32, 10, REPEATS, 32), (60, 30, MOST_MEETINGS, 2)]
TARGET_MS = 150


@dataclass(frozen=True)
class Season:
    measures: dict[str, int]
    ms_per_round: float


def lot(players: Sequence[int], _earlier: Sequence[Table], rng: random.Random) -> list[Table]:
    return seat_by_lot(players, rng)


def play_season(draw: Draw, players: int, rounds: int, seed: int) -> Season:
    rng = random.Random(seed)
    tables = draw(range(players), [], rng)  # not timed: the first round needs no search
    started = time.perf_counter()
    for _ in range(rounds - 1):
        tables += draw(range(players), tables, rng)
    elapsed = time.perf_counter() - started
    counts = Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()
    measures = {REPEATS: sum(count - 1 for count in counts), MOST_MEETINGS: max(counts)}
    return Season(measures, 1000 * elapsed / (rounds - 1))


def summary(values: Sequence[float], decimals: int = 1) -> str:
    middle, low, high = (round(pick(values), decimals) for pick in (median, min, max))
    return f"{middle:g} ({low:g}–{high:g})"


def verdict(values: Sequence[float], target: int) -> str:
    return f"≤ {target}: {'met' if median(values) <= target else '**missed**'}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    print(f"Median (range) over {len(SEEDS)} seeds, with constant attendance.\n")
    print_row("Players × rounds", "Measure", "Shuffle", "Spread", "Target")
    print_row("---", "---", "---:", "---:", "---")
    for players, rounds, targeted, target in TARGETS:
        size = f"{players} × {rounds}"
        by_lot = [play_season(lot, players, rounds, seed) for seed in SEEDS]
        by_spread = [play_season(seat_spread, players, rounds, seed) for seed in SEEDS]
        # A long season has more meetings than there are pairs, so some repeats cannot be helped.
        unavoidable = players // 4 * 6 * rounds - comb(players, 2)
        for measure in (REPEATS, MOST_MEETINGS):
            shuffled = [season.measures[measure] for season in by_lot]
            spread = [season.measures[measure] for season in by_spread]
            label = measure
            if measure == REPEATS and unavoidable > 0:
                label += f" ({unavoidable} unavoidable)"
            outcome = verdict(spread, target) if measure == targeted else ""
            print_row(size, label, summary(shuffled), summary(spread), outcome)
        lot_ms = [season.ms_per_round for season in by_lot]
        spread_ms = [season.ms_per_round for season in by_spread]
        print_row(size, "ms a round", summary(lot_ms, 2), summary(spread_ms), verdict(spread_ms, TARGET_MS))


if __name__ == "__main__":
    main()
