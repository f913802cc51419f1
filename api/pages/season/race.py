"""Lays out the chart of the title race: how far today's best stood behind the leader after each play day."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import NamedTuple

from domain.season.points import Points
from projections.season.standings.table import StandingRow, StandingsView

RUNNERS = 5
MOST_STEPS, MOST_DATES = 5, 5
WIDTH, HEIGHT = 360, 290
LEFT, RIGHT, TOP, BOTTOM = 64, 336, 16, 250


class Mark(NamedTuple):
    x: int
    y: int
    behind: Points


class Runner(NamedTuple):
    row: StandingRow
    marks: list[Mark]


@dataclass(frozen=True)
class Race:
    runners: list[Runner]
    levels: list[tuple[int, int]]  # y, and the points behind
    dates: list[tuple[int, dt.date]]  # x, and the day; only as many as fit
    date_pattern: str
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT - 20
    right: int = RIGHT + 20


def title_race(view: StandingsView, values: Mapping[int, list[Points]]) -> Race | None:
    """There is no race to draw before the second play day. It is run by those who have a rank today."""
    rows = [row for row in view.by_place if row.rank]
    if len(view.days) < 2 or not rows:
        return None
    totals = [values[row.member] for row in rows]
    lead = [max(day) for day in zip(*totals, strict=True)]
    gaps = [[best - own for best, own in zip(lead, row, strict=True)] for row in totals[:RUNNERS]]
    widest = max(1, ceil(max(map(max, gaps))))
    step = _round_step(widest)
    depth = step * ceil(widest / step)
    xs = [LEFT + (RIGHT - LEFT) * index // (len(view.days) - 1) for index in range(len(view.days))]

    def y(behind: Points) -> int:
        return TOP + (BOTTOM - TOP) * behind // depth

    dates = list(zip(xs, view.days, strict=True))[:: -ceil(len(xs) / MOST_DATES)]
    return Race(
        [
            Runner(row, [Mark(x, y(gap), gap) for x, gap in zip(xs, own, strict=True)])
            for row, own in zip(rows, gaps, strict=False)
        ],
        [(y(behind), behind) for behind in range(0, depth + 1, step)],
        dates,
        "LLL" if len({day.month for _, day in dates}) == len(dates) else "d/M",
    )


def _round_step(widest: int) -> int:
    steps: Iterator[int] = (first * 10**power for power in count() for first in (1, 2, 5))
    return next(step for step in steps if step * MOST_STEPS >= widest)
