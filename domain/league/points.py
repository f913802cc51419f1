"""League points are counted in twelfths: whatever two, three or four tied players share stays whole."""

from collections.abc import Sequence

from domain.league.rules import Rulebook

TWELFTHS = 12


def places(scores: Sequence[int]) -> list[int]:
    """Equal scores share a place: 1, 2, 2, 4."""
    return [1 + sum(other > score for other in scores) for score in scores]


def place_twelfths(rules: Rulebook, place: int, tied: int) -> int:
    if rules.ties == "higher":
        return rules.place_points[place - 1] * TWELFTHS
    return sum(rules.place_points[place - 1 : place - 1 + tied]) * TWELFTHS // tied
