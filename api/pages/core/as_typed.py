"""Numbers, money, dates and times as people write them. Each reader raises `Illegible` rather than guess."""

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
_UNIT = r"(?:€|eur(?:os?)?|chf|franken|francs?|frank|s?frs?\.?)"
_PRICED = re.compile(rf"(?:([+-]?) ?{_UNIT} ?)?(.*?)(?: ?{_UNIT})?")
_IN_CENTS = re.compile(r"([0-9]{1,4}) ?(?:c|cts?|cents?|centimes?|rp|rappen)\.?")
_MONEY = re.compile(r"([+-]?) ?(?=.*[0-9])([0-9]{0,12})(?:[.,]([0-9]{0,2}))?")
# Thousands are told from cents by a second kind of mark, so “1.250” alone stays a question.
_THOUSANDS = re.compile(
    r"[+-]?[0-9]{1,3}(?:([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]{0,2}"
    r"|([ '’])[0-9]{3}(?:\2[0-9]{3})*(?:[.,][0-9]{0,2})?)"
)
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


def cents(text: str) -> int:
    """A dash beside the decimal mark stands for nothing: 1.– is one franc, and –.50 is fifty Rappen, not a debt."""
    plain = re.sub(r"(?<=[0-9]) ?€ ?(?=[0-9]{2}$)", ",", _plain(text).lower())
    if small := _IN_CENTS.fullmatch(plain):
        return int(small[1])
    sign, figure = priced.groups("") if (priced := _PRICED.fullmatch(plain)) else ("", plain)
    figure = sign + re.sub(r"(?<=[0-9][.,]) ?--?$", "00", re.sub(r"^--?(?=[.,][0-9])", "0", figure))
    if grouped := _THOUSANDS.fullmatch(figure):
        figure = figure.replace(grouped[1] or grouped[2], "")
    if not (parts := _MONEY.fullmatch(figure)):
        raise Illegible("not_an_amount", say("“{text}” is not an amount. Type it as 1,20.", text=text[:_SHOWN]))
    sign, whole, part = parts.groups("")
    return int(sign + whole + part.ljust(2, "0"))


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
