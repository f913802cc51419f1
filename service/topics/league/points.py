"""League points as they are stored: whole twelfths in the first topics, and text such as "26/5" since."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

ExactText = Annotated[str, Meta(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$")]


def from_twelfths(twelfths: int) -> Fraction:
    return Fraction(twelfths, 12)


def in_twelfths(points: Fraction) -> int:
    """Points that do not come back the same from this are stored in the later topic."""
    return int(points * 12)
