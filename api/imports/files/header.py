"""Which column holds what: as someone chose, or else by its heading."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from xlsxwriter.utility import xl_col_to_name

from api.imports.files.sheet import HEADINGS_WITHIN, Row, Sheet
from api.imports.files.vocabulary import LONGEST_HEADING, Sense, Vocabulary
from domain.club.directory import bare_letters
from domain.core.messages import Message, say
from domain.core.refusals import Flaw
from domain.core.uploads import Column, Origin

# Programs are told the Dutch heading. People are told the one of their own language, which is read too.
_NEEDED = {
    "datum": say("date"),
    "ronde": say("round"),
    "tafel": say("table"),
    "naam": say("name"),
    "score": say("score"),
    "bedrag": say("amount"),
}


def column_at(index: int, heading: str) -> Column:
    return Column(xl_col_to_name(index), heading[:LONGEST_HEADING])


@dataclass(frozen=True)
class Header:
    """A row of headings. `chosen` gives the meaning of some columns, by label or letter; the later choice wins."""

    sheet: Sheet
    index: int
    vocabulary: Vocabulary
    chosen: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def candidates(cls, sheet: Sheet, vocabulary: Vocabulary, chosen: Mapping[str, str]) -> list[Self]:
        """Each row near the top as if it held the headings, since titles may stand above them."""
        return [cls(sheet, index, vocabulary, chosen) for index in range(min(len(sheet.rows), HEADINGS_WITHIN))]

    def fits(self, meaning: str, index: int) -> bool:
        """Whether a column can have a meaning of its heading, by what is in it or beside it."""
        return self.senses[index].sure

    def why_unused(self, index: int) -> Message | None:
        """For a column whose heading would seem to give it a meaning."""
        return None

    @property
    def row(self) -> Row:
        return self.sheet.rows[self.index]

    @cached_property
    def body(self) -> list[Row]:
        return self.sheet.rows[self.index + 1 :]

    @cached_property
    def senses(self) -> list[Sense]:
        return [self.vocabulary.sense(heading[: LONGEST_HEADING + 1]) for heading in self.row.cells]

    @cached_property
    def labels(self) -> list[str]:
        """A name for each column: its heading, numbered when it comes again, or else its letter."""
        seen: Counter[str] = Counter()
        labels = []
        for index in range(max(len(row.cells) for row in (self.row, *self.body))):
            letter, heading = column_at(index, self.row.cell(index))
            seen[heading.casefold()] += 1
            nth = seen[heading.casefold()]
            labels.append(f"{heading} #{nth}" if heading and nth > 1 else heading.strip() or letter)
        return labels

    @property
    def places(self) -> dict[int, str]:
        """What the columns of a file without headings are remembered by, for kinds of file that keep their shape."""
        return {}

    @cached_property
    def picked(self) -> dict[int, str]:
        labels = self.labels if self.chosen else []
        places = {xl_col_to_name(index).casefold(): index for index in range(len(labels))}
        places |= {label.casefold(): index for index, label in enumerate(labels)}
        places |= {place.casefold(): index for index, place in self.places.items()}
        picked: dict[int, str] = {}
        for label, meaning in self.chosen.items():
            if (index := places.get(label.casefold())) is not None:
                picked.pop(index, None)
                picked[index] = meaning
        return picked

    @cached_property
    def fields(self) -> dict[str, int]:
        fields = {meaning: index for index, meaning in self.picked.items() if meaning in self.vocabulary.meanings}
        for _, index, meaning in sorted(self._candidates):
            if meaning not in fields and index not in fields.values():
                fields[meaning] = index
        return fields

    @cached_property
    def columns(self) -> dict[str, Column]:
        return self.columns_of(self.fields)

    def columns_of(self, fields: Mapping[str, int]) -> dict[str, Column]:
        return {meaning: column_at(index, self.row.cell(index)) for meaning, index in fields.items()}

    def sample(self, index: int) -> list[str]:
        """The first cells of a column that are filled in."""
        cells = (row.cell(index) for row in self.sheet.rows[self.index + 1 : self.index + 1 + HEADINGS_WITHIN])
        return [cell for cell in cells if cell and cell != self.row.cell(index)]

    def origin(self, row: Row) -> Origin:
        return Origin(row.number, self.columns, self.sheet.name)

    def is_repeated_in(self, row: Row) -> bool:
        return bool(self.fields) and all(row.cell(index) == self.row.cell(index) for index in self.fields.values())

    def doubles(self) -> Iterator[Flaw]:
        """A heading that is there twice, over columns that differ: either could be meant."""
        for _, index, meaning in self._candidates:
            first = self.fields.get(meaning, index)
            twice = first not in self.picked and bare_letters(self.row.cell(index)) == bare_letters(
                self.row.cell(first)
            )
            if twice and index not in self.fields.values() and any(x.cell(index) != x.cell(first) for x in self.body):
                at = Origin(self.row.number, self.columns_of({meaning: index}), self.sheet.name)
                yield at.flaw(meaning, "column_twice", say("This heading is there twice. Say which one is meant."))

    def missing(self, heading: str) -> Flaw:
        by_word = say("A column with the heading “{heading}” is needed.", heading=_NEEDED.get(heading, heading))
        message = say("A column with the heading “{heading}” is needed.", heading=heading).plainly(by_word)
        return Flaw("missing_column", message, self.row.number, heading, sheet=self.sheet.name)

    @cached_property
    def _candidates(self) -> list[tuple[int, int, str]]:
        return [
            (rank, index, meaning)
            for index, sense in enumerate(self.senses)
            for meaning, rank in sense.ranks.items()
            if index not in self.picked and self.fits(meaning, index)
        ]
