"""League points as they are shown. Nothing is ever worked out from these."""

from fractions import Fraction
from functools import lru_cache

from domain.league.points import TWELFTHS


@lru_cache(maxsize=4096)
def shown(twelfths: int) -> tuple[float, str]:
    """To two decimals at most, and exactly."""
    points = Fraction(twelfths, TWELFTHS)
    return points.numerator if points.denominator == 1 else float(round(points, 2)), str(points)
