"""Amounts, directions, account numbers, names and structured references as banks write them."""

import re
from collections.abc import Iterable
from functools import cache

from babel.numbers import list_currencies
from stdnum import iban
from stdnum.be import ogm_vcs

from api.imports.files import money
from api.imports.files.values import Illegible, plain_number
from domain.club.directory import bare_letters
from domain.core.messages import say

_DIRECTIONS = {
    word: sign
    for sign, words in (
        (-1, "af afschrijving uitgave d db dr dbit debet debit depense s soll belastung lastschrift ausgang uit out -"),
        (1, "bij bijschrijving ontvangst c cr crdt credit recette k kredit h haben gutschrift eingang in +"),
    )
    for word in words.split()
}
_WITH_DIRECTION = re.compile(r"([^-(]*[0-9][^-(]*?) ?(?<![A-Za-z])([A-Za-z]{1,6})")
_CURRENCY = re.compile(r"(?<![A-Za-z])(?:[A-Z]{3}|S?Fr\.?)(?![A-Za-z])|[€$£]")
_SYMBOLS = {"€": "EUR", "$": "USD", "£": "GBP", "FR": "CHF", "SFR": "CHF", "EURO": "EUR", "EUROS": "EUR"}
_REFERENCE = re.compile(r"(?<![0-9A-Za-z])([0-9]{3}) ?[/ .-]? ?([0-9]{4}) ?[/ .-]? ?([0-9]{5})(?![0-9])")
_IBAN = re.compile(r"\b[A-Z]{2}[0-9]{2}(?: ?[0-9A-Z]{4}){2,7}(?: ?[0-9]{1,3})?\b")
_PARTY = re.compile(
    r"(?i:\b(?:naam|name|nom|van|naar|de|vers|auftraggeber|empfänger) ?: ?|/NAME/"
    r"|\b(?:overschrijving|storting|virement|versement) (?:van|naar|de|vers) )"
    r"(?:[A-Z]{2}[0-9]{2}[0-9 ]{12,30})?([^\W\d_][^:0-9+*]{1,70}?)(?= [\w/]+ ?:|/[A-Z]+/| [A-Z]{2}[0-9]{2}| ?[0-9+*]|$)"
)


def cents(text: str, decimal_mark: str | None = None) -> int:
    """It may have any currency beside it, and its direction behind it, as in “40,00 S”."""
    figure, sign = _figure(text)
    return sign * money.cents(figure, decimal_mark)


def decimal_mark(amounts: Iterable[str]) -> str | None:
    return money.decimal_mark(_figure(text)[0] for text in amounts)


def _figure(text: str) -> tuple[str, int]:
    parts = _WITH_DIRECTION.fullmatch(text[:60])
    figure, sign = (parts[1], sign_of(parts[2])) if parts and sign_of(parts[2]) else (text[:60], 1)
    return _CURRENCY.sub(lambda found: "" if currency(found[0]) else found[0], figure).strip() or text, sign


def looks_like_amount(text: str) -> bool:
    try:
        cents(text, ",")
    except Illegible:
        return False
    return True


def sign_of(direction: str) -> int:
    """0 for a text that is no direction."""
    return _DIRECTIONS.get(bare_letters(direction) or plain_number(direction), 0) if len(direction) < 16 else 0


def direction(text: str) -> int:
    if not (sign := sign_of(text)):
        raise Illegible("not_a_direction", say("“{text}” says neither debit nor credit.", text=text[:40]))
    return sign


def currency(text: str) -> str | None:
    code = text.upper().removesuffix(".")
    return _SYMBOLS.get(code) or (code if code in _currencies() else None)


_currencies = cache(list_currencies)


def currency_in(text: str) -> str | None:
    return next(filter(None, map(currency, _CURRENCY.findall(text))), None)


def references_in(texts: Iterable[str]) -> tuple[str, ...]:
    """The structured references whose check holds."""
    found = dict.fromkeys("".join(groups) for text in texts for groups in _REFERENCE.findall(text))
    return tuple(filter(ogm_vcs.is_valid, found))


def party_in(text: str) -> str:
    """The other's name, where a bank has it only in its description: “Van: ANNA CLAES IBAN: …”."""
    return found[1].strip(" -,/") if (found := _PARTY.search(text[:500])) else ""


def account(text: str) -> str:
    """Without spaces, and an old Belgian number as its IBAN."""
    compact = iban_in(text.upper()) or re.sub(r"[\W_]", "", text).upper()
    if re.fullmatch("[0-9]{12}", compact) and ogm_vcs.is_valid(compact):  # it has the same check as a reference
        return f"BE{iban.calc_check_digits(f'BE00{compact}')}{compact}"
    return compact


def iban_in(text: str) -> str | None:
    found = (one.replace(" ", "") for one in _IBAN.findall(text))
    return next((one for one in found if iban.is_valid(one, check_country=False)), None)
