"""Rows and columns that say something about a list, and are no part of it."""

import re
from collections.abc import Sequence
from fractions import Fraction

from api.imports.files import values
from api.imports.files.sheet import Row

_SUM = "(grand |sub|eind|dag|sous-)?(totaal|totalen|totals?|totaux|som|somme|summe|sum|gesamt)"
_TOTAL = re.compile(rf"(?i){_SUM}\W*|(gemiddelde?|average|moyenne|durchschnitt)\W*|(totaal|total) .*")
_FOOTER = re.compile(
    r"(?i)(aantal|afgedrukt|afdrukdatum|opgemaakt|bijgewerkt|laatst|gegenereerd|geëxporteerd|einde|printed|generated|"
    r"exported|updated|number of|end of|nombre|imprimé|mis à jour|anzahl|gedruckt|erstellt)\b.*"
    r"|(pagina|blad|blz|page|seite)\.? ?[0-9].*|[0-9]+ (leden|members|membres|mitglieder|records?)\b.*"
    r"|.*[^\W\d] ?:( .*|[0-9]+)?|.*[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}.*|[*©#] .*|[\W_]{3,}"
)
_WORKED_OUT = re.compile(
    rf"(?i)({_SUM}|tot|plaats|place|platz|rang|rank|pos|positie|stand|klassement|gem|gemiddelde?|average|moyenne|"
    r"schnitt|aantal|gespeeld|played|geteld|counted|controle|check)\b.*|#"
)


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, row.cells))[:80]))


def is_footer(row: Row) -> bool:
    """Such as “Aantal leden: 2”, where a name could stand."""
    filled = [cell[:200] for cell in row.cells if cell]
    if values.has_no_value(filled[0]):
        return False
    return bool(_FOOTER.fullmatch(filled[0])) and sum(not _FOOTER.fullmatch(cell) for cell in filled) <= 1


def is_worked_out(heading: str) -> bool:
    """Totals and places follow from the results, so nothing is lost without them."""
    return bool(_WORKED_OUT.fullmatch(heading))


def adds_up(total: str, parts: Sequence[str]) -> bool:
    try:
        return _amount(total) == sum(map(_amount, parts))
    except values.Illegible:
        return False


def sums_the_rest(rows: Sequence[Row]) -> bool:
    """Whether the last row holds nothing but the totals of those above it."""
    return len(rows) > 2 and all(
        adds_up(cell, [row.cell(index) for row in rows[:-1]]) for index, cell in enumerate(rows[-1].cells) if cell
    )


def _amount(text: str) -> Fraction:
    return Fraction(0) if values.is_absent(text) else values.points(text)
