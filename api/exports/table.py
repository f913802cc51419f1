"""What an export holds, whatever it is written as."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal, NamedTuple, Self

from domain.core.messages import Message

# A money cell holds cents or Rappen. `prose` is text that may run over several lines.
# `quoted` is text that CSV always puts in quotes, for readers that guess from the first rows whether there are any.
Kind = Literal["text", "prose", "quoted", "number", "signed", "points", "EUR", "CHF", "date", "flag"]
Value = str | int | float | dt.date | None


class Apart(NamedTuple):
    """A value that is shown but does not count."""

    value: Value


Cell = Value | Apart


@dataclass(frozen=True)
class Column:
    """`key` heads it in plain CSV, and `heading` for people. Without a heading it is for programs only."""

    key: str
    heading: Message | str | dt.date | None = None
    kind: Kind = "number"
    strong: bool = False
    of_dames: bool = False


@dataclass(frozen=True)
class Table:
    """CSV has the columns and the rows alone. The title, notes and total are for a page that someone reads."""

    title: Message
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[Message] = ()
    summed: Sequence[str] = ()  # the keys of the columns that have a total
    grouped_by: Sequence[str] = ()  # a rule is drawn where one of these changes

    def for_people(self) -> Self:
        return self._only([index for index, column in enumerate(self.columns) if column.heading is not None])

    def without(self, *keys: str) -> Self:
        return self._only([index for index, column in enumerate(self.columns) if column.key not in keys])

    def without_dames(self) -> Self:
        """A column stays if it holds any, such as those of another season."""
        needed = (not column.of_dames or any(self.values(column.key)) for column in self.columns)
        return self._only([index for index, keep in enumerate(needed) if keep])

    def _only(self, kept: Sequence[int]) -> Self:
        rows = list(zip(*(map(itemgetter(index), self.rows) for index in kept), strict=True))
        return replace(self, columns=[self.columns[index] for index in kept], rows=rows)

    def values(self, key: str) -> list[Value]:
        index = [column.key for column in self.columns].index(key)
        return [cell.value if isinstance(cell, Apart) else cell for cell in map(itemgetter(index), self.rows)]

    def total(self, key: str) -> int:
        return sum(value for value in self.values(key) if isinstance(value, int))


def bare(cell: Cell) -> Value:
    return cell.value if isinstance(cell, Apart) else cell
