"""League points as they are shown. Nothing is ever worked out from these."""

from fractions import Fraction
from functools import lru_cache

from domain.season.points import Points


def shown(points: Points) -> tuple[float, str]:
    """To two decimals at most, and exactly."""
    return _shown(points.numerator, points.denominator)  # a fraction is slow to hash


@lru_cache(maxsize=4096)
def _shown(numerator: int, denominator: int) -> tuple[float, str]:
    points = Fraction(numerator, denominator)
    return numerator if denominator == 1 else float(round(points, 2)), str(points)
