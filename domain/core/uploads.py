"""What imports have in common: rows that know where they stood, and a list of all that is wrong with them."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from domain.core.facts import Event
from domain.core.messages import Caution, Message, say, say_count
from domain.core.refusals import Flaw, Flawed, Impossible, Refusal

R = TypeVar("R")
F = TypeVar("F", bound=Flawed)

DamesChoice = Literal["owed", "paid"]
DateOrder = Literal["day_first", "month_first"]

IGNORE = "ignore"  # the meaning of a column that is not used
FLAWS_IN_DETAIL = 3


class Column(NamedTuple):
    letter: str
    heading: str


class Origin(NamedTuple):
    """A row of a file, and the column that each field came from."""

    row: int
    columns: Mapping[str, Column]
    sheet: str | None = None

    def flaw(self, field: str, code: str, message: Message) -> Flaw:
        column = self.columns.get(field) or (self.columns.get("surname") if field == "name" else None)
        if column is None:
            return Flaw(code, message, self.row, sheet=self.sheet)
        return Flaw(code, message, self.row, column.heading or column.letter, f"{column.letter}{self.row}", self.sheet)


class ColumnRead(NamedTuple):
    """How a column was read. A choice names it by its `label`."""

    letter: str
    label: str
    meaning: str
    sample: Sequence[str]
    note: Message | None = None
    chosen: bool = False
    lasting: str | None = None  # what it will be known by in the club's next file


@dataclass(frozen=True)
class Choices:
    """What someone says about a file where it does not speak for itself."""

    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the meaning, by a column's label or letter
    names: Mapping[str, int] = field(default_factory=dict)  # the member, by a name as the file has it
    date: dt.date | None = None
    date_order: DateOrder | None = None
    boompjes_a_day: int | None = None
    dames: DamesChoice | None = None
    accept_reason: str | None = None


@dataclass
class Upload(Generic[R]):
    """A file as it was read. A cell that could not be read is None in its row, and has a flaw here."""

    rows: list[R] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    columns: list[ColumnRead] = field(default_factory=list)
    asks: set[str] = field(default_factory=set)  # those of the `Choices` that only some files need, as this one does

    @property
    def ignored_columns(self) -> list[str]:
        return [column.label for column in self.columns if column.meaning == IGNORE]

    def warn(self, code: str, message: Message) -> None:
        self.cautions.append(Caution(code, message))


class Plan(NamedTuple):
    events: Sequence[Event]
    already_there: int  # rows
    cautions: Sequence[Caution]
    new_rows: Sequence[Any] = ()


def refusal_of(flaws: Iterable[Flaw]) -> Flawed:
    return refusal_as(Flawed, flaws)


def refusal_as(kind: type[F], flaws: Iterable[Flaw]) -> F:
    listed = sorted(dict.fromkeys(flaws), key=_reading_order)
    first = placed(listed[0])
    for flaw in listed[1:FLAWS_IN_DETAIL]:
        first = say("{first} {second}", first=first, second=placed(flaw))
    count = say_count("The file has {count} problem.", "The file has {count} problems.", len(listed))
    # The catalogues and the list of errors find only refusals that are called by name.
    said = Impossible("import_refused", "Nothing was imported. {count} {first}", count=count, first=first)
    refusal = kind(said.code, "{value}", value=said.message)
    refusal.flaws = listed
    return refusal


def _reading_order(flaw: Flaw) -> tuple[str, int, int, str]:
    return flaw.sheet or "", flaw.row or 0, len(flaw.cell or ""), flaw.cell or ""


def placed(flaw: Flaw) -> Message:
    if flaw.row is None:
        return flaw.message
    in_row = say("Row {row}: {cause}", row=flaw.row, cause=flaw.message)
    if flaw.column is None:
        return in_row
    in_column = say("Row {row}, column “{column}”: {cause}", row=flaw.row, column=flaw.column, cause=flaw.message)
    # A column without a cell is one that the file lacks.
    return in_column if flaw.cell else in_column.plainly(in_row)


def column_named(columns: Sequence[ColumnRead], label: str) -> ColumnRead | None:
    return next((one for one in columns if label.casefold() in (one.label.casefold(), one.letter.casefold())), None)


def flaws_of(refusal: Refusal | None) -> Sequence[Flaw]:
    return refusal.flaws if isinstance(refusal, Flawed) else ()
