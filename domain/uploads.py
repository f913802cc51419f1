"""What imports have in common: rows that know where they stood, and a list of all that is wrong with them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from domain.facts import Event
from domain.messages import Caution, Message, say, say_count
from domain.refusals import Flaw, Flawed

R = TypeVar("R")
F = TypeVar("F", bound=Flawed)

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
        if (column := self.columns.get(field)) is None:
            return Flaw(code, message, self.row, sheet=self.sheet)
        return Flaw(code, message, self.row, column.heading or column.letter, f"{column.letter}{self.row}", self.sheet)


@dataclass
class Upload(Generic[R]):
    """A file as it was read. A cell that could not be read is None in its row, and has a flaw here."""

    rows: list[R] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)
    cautions: list[Caution] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)


class Plan(NamedTuple):
    events: Sequence[Event]
    already_there: int  # rows
    cautions: Sequence[Caution]


def refusal_of(flaws: Iterable[Flaw]) -> Flawed:
    return refusal_as(Flawed, flaws)


def refusal_as(kind: type[F], flaws: Iterable[Flaw]) -> F:
    listed = sorted(dict.fromkeys(flaws), key=_reading_order)
    first = placed(listed[0])
    for flaw in listed[1:FLAWS_IN_DETAIL]:
        first = say("{first} {second}", first=first, second=placed(flaw))
    count = say_count("The file has {count} problem.", "The file has {count} problems.", len(listed))
    refusal = kind("import_refused", "Nothing was imported. {count} {first}", count=count, first=first)
    refusal.flaws = listed
    return refusal


def _reading_order(flaw: Flaw) -> tuple[str, int, int, str]:
    return flaw.sheet or "", flaw.row or 0, len(flaw.cell or ""), flaw.cell or ""


def placed(flaw: Flaw) -> Message:
    if flaw.row is None:
        return flaw.message
    if flaw.column is None:
        return say("Row {row}: {cause}", row=flaw.row, cause=flaw.message)
    return say("Row {row}, column “{column}”: {cause}", row=flaw.row, column=flaw.column, cause=flaw.message)
