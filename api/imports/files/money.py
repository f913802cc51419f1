"""An amount of money, as people type it in a field and as banks write it in a file."""

import re
from collections.abc import Iterable

from api.imports.files.values import Illegible, plain_number
from domain.core.messages import say

_SHOWN = 40
_UNIT = r"(?:€|eur(?:os?)?|chf|franken|francs?|frank|s?frs?\.?)"
_PRICED = re.compile(rf"(?:([+-]?) ?{_UNIT} ?)?(.*?)(?: ?{_UNIT})?")
_IN_CENTS = re.compile(r"([0-9]{1,4}) ?(?:c|cts?|cents?|centimes?|rp|rappen)\.?")
_SIGN_BEHIND = re.compile(r"(.*[.,][0-9]+) ?([+-])")
_FIGURES = {
    mark: re.compile(
        rf"(?P<sign>[+-]?) ?(?=.*[0-9])"
        rf"(?P<whole>[0-9]{{0,12}}|[1-9][0-9]{{0,2}}([{other} '’])[0-9]{{3}}(?:\3[0-9]{{3}}){{0,2}})"
        rf"(?:[{mark}](?P<part>[0-9]{{0,2}})0*)?"
    )
    for mark, other in (",.", ".,")
}
_THOUSANDS_OR_NOT = re.compile(r"[^.,]*[.,][0-9]{3}")


def cents(text: str, decimal_mark: str | None = None) -> int:
    """1.250 is read only where other amounts have shown the `decimal_mark`."""
    figure = _figure(text)
    readings = _readings(figure)
    if decimal_mark in readings:
        return readings[decimal_mark]
    if readings and not _THOUSANDS_OR_NOT.fullmatch(figure):
        return next(iter(readings.values()))
    raise Illegible("not_an_amount", say("“{text}” is not an amount. Type it as 1,20.", text=text[:_SHOWN]))


def decimal_mark(amounts: Iterable[str]) -> str | None:
    plain = (_readings(figure) for figure in map(_figure, set(amounts)) if not _THOUSANDS_OR_NOT.fullmatch(figure))
    marks = {mark for readings in plain if len(readings) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else None


def _figure(text: str) -> str:
    """Without its unit, and with its sign in front."""
    plain = plain_number(text).lower() if len(text) <= _SHOWN else ""
    plain = re.sub(r"(?<=[0-9]) ?€ ?(?=[0-9]{2}$)", ",", plain)
    if small := _IN_CENTS.fullmatch(plain):
        return "{},{:02}".format(*divmod(int(small[1]), 100))
    in_brackets = plain.startswith("(") and plain.endswith(")")
    priced = _PRICED.fullmatch(plain[1:-1] if in_brackets else plain)
    sign, figure = priced.groups("") if priced else ("", plain)
    # A dash beside the decimal mark stands for nothing: 1.– is one franc, and –.50 is fifty Rappen, not a debt.
    figure = re.sub(r"(?<=[0-9][.,]) ?--?$", "00", re.sub(r"^--?(?=[.,][0-9])", "0", figure))
    behind = _SIGN_BEHIND.fullmatch(figure)
    return "-" * in_brackets + sign + (behind[2] + behind[1] if behind else figure)


def _readings(figure: str) -> dict[str, int]:
    """The cents that it would be with each decimal mark."""
    return {
        mark: int(parts["sign"] + re.sub("[^0-9]", "", parts["whole"]) + (parts["part"] or "").ljust(2, "0"))
        for mark, pattern in _FIGURES.items()
        if (parts := pattern.fullmatch(figure))
    }
