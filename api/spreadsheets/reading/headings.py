"""Which column holds what, in Dutch, English, French or German."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from xlsxwriter.utility import xl_col_to_name

from api.spreadsheets.reading.sheet import HEADINGS_WITHIN, Row, Sheet
from domain.messages import say
from domain.refusals import Flaw
from domain.uploads import Column, Origin
from projections.localizer import name_order

# The best word for a field comes first: where a file has “naam” and “speler”, the name is under “naam”.
_WORDS = {
    "date": "datum date speeldatum spieldatum speeldag spieltag playday dag day tag jour journee",
    "round": "ronde round runde manche tour rondenr",
    "table": "tafel table tisch tafelnr tafelnummer tischnr tischnummer tableno tablenumber",
    "number": "lidnummer lidnr membernumber memberno mitgliedsnummer mitgliedernummer mitgliedsnr numerodemembre "
    "nummer number numero nr no n num",
    "name": "naam name nom volledigenaam fullname membername playername achternaam familienaam surname lastname "
    "nachname familienname nomdefamille speler player spieler joueur lid member mitglied membre",
    "first_name": "voornaam firstname vorname prenom",
    "guest": "gast guest invite",
    "score": "score scores kaartscore cardscore spielstand saldo resultaat result resultat ergebnis uitslag",
    "points": "punten points punkte ptn pts pkt",
    "dames": "dames damen queens dame",
}
_FIELDS = {word: (field, rank) for field, words in _WORDS.items() for rank, word in enumerate(words.split())}
_TOTAL = re.compile(r"(?i)(grand |sub|eind|sous-)?(totaal|totalen|totals?|totaux|som|somme|summe|sum|gesamt)\W*")
_REMARK = re.compile(r"\([^()]*\)$")
_LONGEST = 60


def field_of(heading: str) -> str | None:
    return _meaning(heading)[0]


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(next(filter(None, row.cells))))


def column_at(index: int, heading: str) -> Column:
    return Column(xl_col_to_name(index), heading[:_LONGEST])


def _meaning(heading: str) -> tuple[str | None, int]:
    if len(heading) > _LONGEST:
        return None, 0
    return _FIELDS.get(name_order(_REMARK.sub("", heading))[0], (None, 0))


@dataclass(frozen=True)
class Header:
    """A row of headings, and the column of each wanted field in it."""

    sheet: Sheet
    index: int
    wanted: Collection[str]

    @property
    def row(self) -> Row:
        return self.sheet.rows[self.index]

    @property
    def body(self) -> list[Row]:
        return self.sheet.rows[self.index + 1 :]

    @cached_property
    def _ranked(self) -> list[tuple[int, int, str]]:
        meanings = enumerate(map(_meaning, self.row.cells))
        return sorted((rank, index, field) for index, (field, rank) in meanings if field and field in self.wanted)

    @cached_property
    def fields(self) -> dict[str, int]:
        return {field: index for _, index, field in reversed(self._ranked)}

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {field: column_at(index, self.row.cells[index]) for field, index in self.fields.items()}

    def origin(self, row: Row) -> Origin:
        return Origin(row.number, self.columns, self.sheet.name)

    def ignored(self) -> list[str]:
        used = set(self.fields.values())
        filled = {index for row in self.sheet.rows[self.index :] for index, cell in enumerate(row.cells) if cell}
        columns = (column_at(index, self.row.cell(index)) for index in sorted(filled - used))
        return [column.heading or column.letter for column in columns]

    def doubles(self) -> list[Flaw]:
        """A heading that is there twice, over columns that differ: either could be meant."""
        flaws = []
        for _, index, field in self._ranked:
            first = self.fields[field]
            same_word = _meaning(self.row.cells[index]) == _meaning(self.row.cells[first])
            if index != first and same_word and any(row.cell(index) != row.cell(first) for row in self.body):
                at = Origin(self.row.number, {field: column_at(index, self.row.cells[index])}, self.sheet.name)
                flaws.append(at.flaw(field, "column_twice", say("This heading is there twice. Rename one.")))
        return flaws

    def is_repeated_in(self, row: Row) -> bool:
        return all(row.cell(index) == self.row.cells[index] for index in self.fields.values())


def find_header(sheet: Sheet, wanted: Collection[str]) -> Header:
    """The row near the top with the most headings, so that titles above it do no harm."""
    candidates = (Header(sheet, index, wanted) for index in range(min(len(sheet.rows), HEADINGS_WITHIN)))
    return max(candidates, key=_likeness)


def _likeness(header: Header) -> int:
    # Words such as “lid” and “no” also occur under the headings, where the plain word for name does not.
    plain_name = "name" in header.fields and _meaning(header.row.cells[header.fields["name"]])[1] < 3
    return len(header.fields) + 2 * plain_name


def missing_column(header: Header, heading: str) -> Flaw:
    message = say("A column with the heading “{heading}” is needed.", heading=heading)
    return Flaw("missing_column", message, header.row.number, heading, sheet=header.sheet.name)
