"""The numbered lines of a score sheet or a game. A line can be corrected; its number never moves."""

from typing import Generic, TypeVar

from msgspec import Struct

from domain.core.refusals import Conflict, Impossible

E = TypeVar("E")


class Line(Struct, Generic[E], frozen=True, gc=False):
    number: int
    entry: E
    changed_at: int  # the position of the last event that wrote it
    void: bool = False


Lines = tuple[Line[E], ...]
"""In order of play, void ones included."""


def next_line(lines: Lines[E]) -> int:
    return len(lines) + 1


def with_line(lines: Lines[E], line: Line[E], before: int | None = None) -> Lines[E]:
    if before is None:
        return (*lines, line)
    index = [other.number for other in lines].index(before)
    return (*lines[:index], line, *lines[index:])


def with_corrected_line(lines: Lines[E], number: int, entry: E | None, position: int) -> Lines[E]:
    """Put an entry in force on a line, or void the line when there is none."""
    return tuple(
        Line(number, line.entry if entry is None else entry, position, void=entry is None)
        if line.number == number
        else line
        for line in lines
    )


def find_line(lines: Lines[E], number: int, field: str = "line") -> Line[E]:
    for line in lines:
        if line.number == number:
            return line
    raise Impossible("unknown_line", "There is no line {line}.", field=field, line=number)


def line_to_correct(lines: Lines[E], number: int) -> Line[E]:
    line = find_line(lines, number)
    if line.void:
        raise Conflict(
            "line_void",
            "Line {line} is void. Undo that correction to bring it back.",
            field="line",
            line=number,
        )
    return line


def check_deal_number(believed: int | None, actual: int) -> None:
    """Keeps two phones from entering the same deal."""
    if believed is not None and believed != actual:
        raise Conflict(
            "deal_out_of_turn",
            "This was sent as deal {believed}, but the next deal is {actual}. Someone may have entered it already.",
            field="deal",
            believed=believed,
            actual=actual,
        )


def check_deal_of_line(believed: int | None, actual: int) -> None:
    """Keeps a correction from landing on another deal than the one that was meant."""
    if believed is not None and believed != actual:
        raise Conflict(
            "deal_out_of_turn",
            "This was sent as deal {believed}, but that line is deal {actual}.",
            field="deal",
            believed=believed,
            actual=actual,
        )
