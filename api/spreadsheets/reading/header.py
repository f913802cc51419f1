"""Which column holds what: as someone chose, or else by its heading."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from xlsxwriter.utility import xl_col_to_name

from api.spreadsheets.reading.sheet import HEADINGS_WITHIN, Row, Sheet
from domain.messages import say
from domain.refusals import Flaw
from domain.uploads import Column, Origin
from projections.localizer import name_order

_REMARK = re.compile(r"\([^()]*\)$")
_LONGEST = 60


def letters(text: str) -> str:
    return name_order(text)[0]


def column_at(index: int, heading: str) -> Column:
    return Column(xl_col_to_name(index), heading[:_LONGEST])


class Vocabulary:
    """The headings of each meaning, best first. `fits` can rule a column out by what is in it or beside it."""

    def __init__(self, words: Mapping[str, str], fits: "Callable[[Header, str, int], bool]" = lambda *_: True) -> None:
        self.meanings, self.fits = tuple(words), fits
        self._ranks: dict[str, dict[str, int]] = {}
        for meaning, listed in words.items():
            for rank, word in enumerate(listed.split()):
                self._ranks.setdefault(word, {})[meaning] = rank

    def ranks(self, heading: str) -> Mapping[str, int]:
        """What a heading can mean, and how good a word it is for that: 0 is the best."""
        return self._ranks.get(letters(_REMARK.sub("", heading)), {}) if len(heading) <= _LONGEST else {}


@dataclass(frozen=True)
class Header:
    """A row of headings. `chosen` gives the meaning of some columns, each by its label."""

    sheet: Sheet
    index: int
    vocabulary: Vocabulary
    chosen: Mapping[str, str] = field(default_factory=dict)

    @property
    def row(self) -> Row:
        return self.sheet.rows[self.index]

    @cached_property
    def body(self) -> list[Row]:
        return self.sheet.rows[self.index + 1 :]

    @cached_property
    def labels(self) -> list[str]:
        """A name for each column: its heading, numbered when it comes again, or else its letter."""
        seen: Counter[str] = Counter()
        labels = []
        for index in range(max(len(row.cells) for row in (self.row, *self.body[:HEADINGS_WITHIN]))):
            letter, heading = column_at(index, self.row.cell(index))
            seen[heading] += 1
            labels.append(f"{heading} #{seen[heading]}" if heading and seen[heading] > 1 else heading or letter)
        return labels

    @cached_property
    def picked(self) -> dict[int, str]:
        chosen = {label.casefold(): meaning for label, meaning in self.chosen.items()}
        labels = enumerate(label.casefold() for label in self.labels) if chosen else ()
        return {index: chosen[label] for index, label in labels if label in chosen}

    @cached_property
    def fields(self) -> dict[str, int]:
        fields = {meaning: index for index, meaning in self.picked.items() if meaning in self.vocabulary.meanings}
        for _, index, meaning in sorted(self._candidates()):
            if meaning not in fields and index not in fields.values():
                fields[meaning] = index
        return fields

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {meaning: column_at(index, self.row.cell(index)) for meaning, index in self.fields.items()}

    def sample(self, index: int) -> list[str]:
        """The first cells of a column that are filled in."""
        return [cell for row in self.body[:HEADINGS_WITHIN] if (cell := row.cell(index))]

    def origin(self, row: Row) -> Origin:
        return Origin(row.number, self.columns, self.sheet.name)

    def is_repeated_in(self, row: Row) -> bool:
        return all(row.cell(index) == self.row.cell(index) for index in self.fields.values())

    def doubles(self) -> Iterator[Flaw]:
        """A heading that is there twice, over columns that differ: either could be meant."""
        for _, index, meaning in self._candidates():
            first = self.fields.get(meaning, index)
            twice = first not in self.picked and letters(self.row.cell(index)) == letters(self.row.cell(first))
            if index != first and twice and any(row.cell(index) != row.cell(first) for row in self.body):
                at = Origin(self.row.number, {meaning: column_at(index, self.row.cell(index))}, self.sheet.name)
                yield at.flaw(meaning, "column_twice", say("This heading is there twice. Rename one."))

    def missing(self, heading: str) -> Flaw:
        message = say("A column with the heading “{heading}” is needed.", heading=heading)
        return Flaw("missing_column", message, self.row.number, heading, sheet=self.sheet.name)

    def _candidates(self) -> Iterator[tuple[int, int, str]]:
        for index, heading in enumerate(self.row.cells):
            for meaning, rank in self.vocabulary.ranks(heading).items():
                if index not in self.picked and self.vocabulary.fits(self, meaning, index):
                    yield rank, index, meaning


def headers_in(sheet: Sheet, vocabulary: Vocabulary, chosen: Mapping[str, str]) -> list[Header]:
    """Each row near the top as if it held the headings, since titles may stand above them."""
    return [Header(sheet, index, vocabulary, chosen) for index in range(min(len(sheet.rows), HEADINGS_WITHIN))]
