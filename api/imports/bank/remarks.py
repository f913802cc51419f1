"""What a bank's list holds besides movements: balances, pending orders, and lines about the account."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

from api.imports.bank import values
from api.imports.files.sheet import Row
from api.imports.files.values import Illegible, full_date, looks_like_date
from domain.club.directory import bare_letters

_NOT_BOOKED = (
    "geweigerd|geannuleerd|inbehandeling|inuitvoering|inafwachting|gereserveerd|refus|annul|encours|enattente|"
    "reject|declin|cancel|pending|reverted|failed|abgelehnt|(umsatz)?vorgemerkt|offen|nichtgebucht"
)
_BALANCE = "(saldo|solde|balance|kontostand)"
_OPENING = (
    f"(anfangs|begin|start|openings?|oude?|vorige?|alter|ancien|previous){_BALANCE}"
    f"|{_BALANCE}(initial|precedent|vortrag|broughtforward)"
)
_CLOSING = (
    f"(end|eind|schluss|slot|closing|ending|tages|nieuwe?|neuer|nouveau|laatste|dernier|last|letzter){_BALANCE}"
    f"|{_BALANCE}final|kontostand|{_BALANCE}(?=au|op|per|am|vom|on)"
)
_LABEL = re.compile(f"(?:(?P<opening>{_OPENING})|(?P<closing>{_CLOSING})|{_BALANCE})(?:au|op|per|am|vom|on)?")
_DATE_OF_BALANCE = re.compile(f"(datum|date).*({_CLOSING})")
_CURRENCY_LABEL = re.compile("wahrung|waehrung|munt|munteenheid|valuta|devise|monnaie|currency")
_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}")


class Label(NamedTuple):
    """Words that call a row a balance. A bare “saldo” is not `sure`: it is also what payers write."""

    opens: bool
    sure: bool
    date: dt.date | None


def is_not_booked(status: str) -> bool:
    return bool(re.match(_NOT_BOOKED, bare_letters(status)))


def says_pending(cell: str) -> bool:
    """In a column that is not known to hold a status."""
    return bool(re.fullmatch("(umsatz)?vorgemerkt|pending|inbehandeling|enattente", bare_letters(cell[:30])))


def balance_label(row: Row) -> Label | None:
    for cell in row.cells:
        if 0 < len(cell) < 60 and (found := _LABEL.fullmatch(bare_letters(_DATE.sub("", cell).partition("(")[0]))):
            day = _date_among([*_DATE.findall(cell), *filter(_DATE.match, row.cells)])
            return Label(bool(found["opening"]), bool(found["opening"] or found["closing"] or _DATE.search(cell)), day)
    return None


def amount_beside(row: Row, decimal_mark: str | None) -> str | None:
    """The cell that has the figure, in a line that does not keep to the list's columns."""
    for cell in row.cells:
        with suppress(Illegible):
            values.cents(cell, decimal_mark)
            if not (cell.isdecimal() and looks_like_date(cell)):
                return cell
    return None


def date_of_balance(row: Row) -> dt.date | None:
    return _date_among(row.cells[1:]) if _DATE_OF_BALANCE.match(bare_letters(row.cells[0][:60])) else None


def currency_named(row: Row) -> str | None:
    label, *rest = filter(None, row.cells)
    return values.currency(rest[0]) if rest and _CURRENCY_LABEL.fullmatch(bare_letters(label)) else None


def _date_among(texts: list[str]) -> dt.date | None:
    for text in texts:
        with suppress(Illegible):
            return full_date(text)
    return None
