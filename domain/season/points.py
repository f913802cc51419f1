"""League points are exact: tied players share their places' points as a fraction."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from domain.season.rules import Rulebook

Points = int | Fraction
"""Whole points are kept as `int`, since a season's sums are many times quicker that way."""


def simplest(points: Points) -> Points:
    return points.numerator if points.denominator == 1 else points


def add_up(points: Sequence[Points]) -> Points:
    """As `sum`, which is slow from its first fraction on."""
    numerator, denominator = 0, 1
    for one in points:
        if isinstance(one, int):
            numerator += one * denominator
        else:
            common = lcm(denominator, one.denominator)
            numerator = numerator * (common // denominator) + one.numerator * (common // one.denominator)
            denominator = common
    return Fraction(numerator, denominator) if numerator % denominator else numerator // denominator


def places(scores: Sequence[int]) -> list[int]:
    """Equal scores share a place: 1, 2, 2, 4."""
    return [1 + sum(other > score for other in scores) for score in scores]


def place_points(rules: Rulebook, size: int, place: int, tied: int) -> Points:
    points = rules.points_of_places(size)
    if rules.ties == "higher" or tied == 1:
        return points[place - 1]
    return simplest(Fraction(sum(points[place - 1 : place - 1 + tied]), tied))


def in_whole_units(points: Sequence[Points]) -> list[int]:
    """Over their common denominator. They compare as the fractions do, and many times quicker."""
    common = lcm(*{one.denominator for one in points})
    return [one.numerator * (common // one.denominator) for one in points]
