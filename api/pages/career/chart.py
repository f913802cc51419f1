"""Lays out a line of ranks, with the first place at the top."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 360, 200
LEFT, RIGHT, TOP, BOTTOM = 74, 326, 16, 160
MOST_LABELS = 4


class RankChart(NamedTuple):
    marks: list[tuple[int, int]]  # x and y
    levels: list[tuple[int, int]]  # y, and the rank
    labels: list[tuple[int, int]]  # x, and the index of the rank that stands there; only as many as fit
    width: int = WIDTH
    height: int = HEIGHT


def rank_chart(ranks: Sequence[int | None], players: int) -> RankChart | None:
    """It takes two ranks to draw a line. It runs down to the last of the `players`, so that a rank shows its worth."""
    known = [(index, rank) for index, rank in enumerate(ranks) if rank]
    if len(known) < 2:
        return None
    lowest = max(2, players, *(rank for _, rank in known))

    def x(index: int) -> int:
        return LEFT + (RIGHT - LEFT) * index // (len(ranks) - 1)

    def y(rank: int) -> int:
        return TOP + (BOTTOM - TOP) * (rank - 1) // (lowest - 1)

    return RankChart(
        [(x(index), y(rank)) for index, rank in known],
        [(y(rank), rank) for rank in sorted({1, (1 + lowest) // 2, lowest})],
        [(x(index), index) for index in range(len(ranks) - 1, -1, -ceil(len(ranks) / MOST_LABELS))],
    )
