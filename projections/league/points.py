"""League points as they are shown. Nothing is ever worked out from these."""

from fractions import Fraction
from functools import lru_cache

from domain.league.points import Points


@lru_cache(maxsize=4096)
def shown(points: Points) -> tuple[float, str]:
    """To two decimals at most, and exactly."""
    return points.numerator if points.denominator == 1 else float(round(Fraction(points), 2)), str(points)
