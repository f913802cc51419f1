"""Amounts, account numbers and structured references as banks write them."""

import re
from collections.abc import Iterable
from decimal import Decimal

from stdnum import iban
from stdnum.be import ogm_vcs

from api.imports.files.values import Illegible, plain_number
from domain.core.messages import say

_CURRENCY = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])|[€$£]")
_SYMBOLS = {"€": "EUR", "$": "USD", "£": "GBP"}
_NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
_AMOUNTS = {
    ",": re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}|(?=,[0-9]))(?:,([0-9]{0,2})0*)?"),
    ".": re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}|(?=\.[0-9]))(?:\.([0-9]{0,2})0*)?"),
}
_REFERENCE = re.compile(r"(?<![0-9A-Za-z])([0-9]{3}) ?[/ .-]? ?([0-9]{4}) ?[/ .-]? ?([0-9]{5})(?![0-9])")
_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}(?: ?[0-9A-Z]{4}){2,7}(?: ?[0-9]{1,3})?\b")


def cents(text: str, decimal_mark: str | None = None) -> int:
    """1.250 is read only where the file has shown its `decimal_mark`."""
    readings = _readings(text)
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if decimal_mark in readings:
        return readings[decimal_mark]
    raise Illegible("not_an_amount", say("“{text}” is not an amount. Type it as 1,20.", text=text[:40]))


def decimal_mark(amounts: Iterable[str]) -> str | None:
    marks = {mark for readings in map(_readings, amounts) if len(readings) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else None


def _readings(text: str) -> dict[str, int]:
    """The cents that it would be with each decimal mark."""
    plain = re.sub("[ '’]", "", plain_number(_CURRENCY.sub("", text[:60])))
    negative = _NEGATIVE.fullmatch(plain)
    digits = negative[negative.lastindex or 0] if negative else plain.removeprefix("+")
    return {
        mark: int(Decimal(f"0{re.sub('[.,]', '', parts[1])}.{parts[2] or 0}") * (-100 if negative else 100))
        for mark, pattern in _AMOUNTS.items()
        if (parts := pattern.fullmatch(digits))
    }


def currency_in(text: str) -> str | None:
    return _SYMBOLS.get(found[0], found[0]) if (found := _CURRENCY.search(text)) else None


def reference_in(*texts: str) -> str | None:
    """The first structured reference whose check holds."""
    found = ("".join(groups) for text in texts for groups in _REFERENCE.findall(text))
    return next((digits for digits in found if ogm_vcs.is_valid(digits)), None)


def account(text: str) -> str:
    """Without spaces, and an old Belgian number as its IBAN."""
    compact = iban_in(text.upper()) or re.sub(r"[\W_]", "", text).upper()
    if re.fullmatch("[0-9]{12}", compact) and ogm_vcs.is_valid(compact):  # it has the same check as a reference
        return f"BE{iban.calc_check_digits(f'BE00{compact}')}{compact}"
    return compact


def iban_in(text: str) -> str | None:
    found = (one.replace(" ", "") for one in _IBAN.findall(text))
    return next((one for one in found if iban.is_valid(one, check_country=False)), None)
