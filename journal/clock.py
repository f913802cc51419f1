"""The times in a stream come from clocks that may be wrong. Its order comes from the positions alone."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

MINUTE = "%Y-%m-%d %H:%M UTC"
DRIFT = timedelta(minutes=5)
"""Two clocks that are no further apart than this are both taken to be right."""


def stamp(now: datetime, previous: datetime) -> datetime:
    """Drift is evened out. Past that one of the two is wrong, and each keeps its own, so that no mistake spreads."""
    return previous if now < previous <= now + DRIFT else now


def count_until(times: Sequence[datetime], moment: datetime, now: datetime) -> int:
    """How many of these events had happened at this moment."""
    if all(earlier <= later for earlier, later in pairwise(times)):
        return bisect_right(times, moment)
    end = next((index for index in _believed(times, now) if times[index] > moment), len(times))
    return next((index + 1 for index in reversed(range(end)) if times[index] <= moment), 0)


def _believed(times: Sequence[datetime], now: datetime) -> list[int]:
    """The indexes of the most times that are in order and not in the future: a longest increasing subsequence."""
    ends: list[int] = []  # for each length, the earliest time that a run of that length ends on
    before: dict[int, int | None] = {}
    for index, time in enumerate(times):
        if time <= now + DRIFT:
            length = bisect_right(ends, time, key=times.__getitem__)
            before[index] = ends[length - 1] if length else None
            ends[length : length + 1] = [index]
    run = ends[-1:]
    while run and (previous := before[run[-1]]) is not None:
        run.append(previous)
    return run[::-1]
