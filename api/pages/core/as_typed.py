"""Numbers, dates and times as people write them. Each reader raises `Illegible` rather than guess."""

import datetime as dt
import re
from contextlib import suppress
from fractions import Fraction

from api.imports.files import values
from api.imports.files.values import Illegible, plain_number
from domain.core.messages import say

_SHOWN = 40
_INTEGER = re.compile(r"([+-]?) ?([0-9]{1,15})")
_EXACT = re.compile(r"[0-9]{1,6}/[1-9][0-9]{0,3}")
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})")
_TIME = re.compile(r"(?i)([0-9]{1,2})(?: ?[:.uh] ?([0-9]{2})(?::([0-9]{2}))?)? ?(?:u|uur|h|uhr)?\.?")


def integer(text: str) -> int:
    if not (parts := _INTEGER.fullmatch(_plain(text))):
        raise Illegible("not_a_number", say("“{text}” is not a whole number.", text=text[:_SHOWN]))
    return int(parts[1] + parts[2])


def dames(text: str) -> int:
    """A number, or a D for each as on the paper sheet."""
    try:
        return values.dames(text.upper())
    except Illegible as illegible:
        message = say("“{text}” is not a number of dames. Type it as 3 or DDD.", text=text[:_SHOWN])
        raise Illegible(illegible.code, message) from None


def points(text: str) -> Fraction:
    """A form starts from the exact fraction, which may be finer than any that a decimal stands for."""
    return Fraction(text) if _EXACT.fullmatch(text) else values.points(text)


def date(text: str) -> dt.date:
    with suppress(ValueError):
        if parts := _DAY_FIRST.fullmatch(text):
            return dt.date(int(parts[3]), int(parts[2]), int(parts[1]))
        return dt.date.fromisoformat(text)
    raise Illegible("not_a_date", say("“{text}” is not a date. Type it as 28/09/2026.", text=text[:_SHOWN]))


def time(text: str) -> dt.time:
    """14:00, and also 13.45 u or 14h."""
    with suppress(ValueError):
        if parts := _TIME.fullmatch(text):
            hour, minute, second = map(int, parts.groups("0"))
            return dt.time(hour, minute, second)
    raise Illegible("not_a_time", say("Type the time as 14:00."))


def _plain(text: str) -> str:
    return plain_number(text) if len(text) <= _SHOWN else ""
