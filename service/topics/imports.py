"""The topics of results that came from a file, and how league points are stored."""

import datetime as dt
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from domain.core.facts import EventPart
from domain.imports.stored import ResultImported
from journal.mapper import Fields, Topics, Version

ExactText = Annotated[str, Meta(pattern=r"^-?[0-9]+(/[1-9][0-9]*)?$")]
"""League points, such as "26/5". The first topics have whole twelfths instead."""


class ResultImportedV1(EventPart, frozen=True):
    result: int
    date: dt.date
    round: int
    member: int
    twelfths: int
    dames: int


class ResultImportedV2(EventPart, frozen=True):
    result: int
    date: dt.date
    round: int
    member: int
    points: ExactText
    dames: int


def twelfths_as_points(fields: Fields) -> Fields:
    points = Fraction(fields.pop("twelfths"), 12)
    return fields | {"points": str(points)}


TOPICS: Topics = {
    "result.imported.v1": Version(ResultImportedV1, ResultImported, twelfths_as_points),
    "result.imported.v2": Version(ResultImportedV2, ResultImported),
}
