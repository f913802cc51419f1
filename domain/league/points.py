"""League points are counted in twelfths: whatever two, three or four tied players share stays whole."""

from collections.abc import Sequence
from fractions import Fraction

from domain.league.rules import Rulebook

TWELFTHS = 12


def places(scores: Sequence[int]) -> list[int]:
    """Equal scores share a place: 1, 2, 2, 4."""
    return [1 + sum(other > score for other in scores) for score in scores]


def place_points(rules: Rulebook, size: int, place: int, tied: int) -> Fraction:
    points = rules.points_of_places(size)
    return (
        Fraction(points[place - 1])
        if rules.ties == "higher"
        else Fraction(sum(points[place - 1 : place - 1 + tied]), tied)
    )


def place_twelfths(rules: Rulebook, place: int, tied: int, size: int = 4) -> int:
    return int(place_points(rules, size, place, tied) * TWELFTHS)
