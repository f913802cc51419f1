"""Why a request is not carried out. A code is part of the contract and never changes."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from domain.messages import Message, say


class Refusal(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, template: str, /, field: str | None = None, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.message: Message = say(template, field=field, **values)


class Malformed(Refusal):
    status = 400


class Unauthenticated(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class WrongMethod(Refusal):
    status = 405


class Conflict(Refusal):
    """The present state refuses it."""

    status = 409


class TooLarge(Refusal):
    status = 413


class WrongMediaType(Refusal):
    status = 415


class Impossible(Refusal):
    """It could never be right."""

    status = 422


class Flaw(NamedTuple):
    """One thing wrong in a file. `column` is the heading as the file has it, and `cell` is written as D5."""

    code: str
    message: Message
    row: int | None = None
    column: str | None = None
    cell: str | None = None
    sheet: str | None = None


class Flawed(Impossible):
    """A file that is refused, with all that is wrong in it."""

    flaws: Sequence[Flaw] = ()


class TooManyAttempts(Refusal):
    status = 429


class Broken(Refusal):
    status = 500


class Unavailable(Refusal):
    status = 503


def nothing_here() -> NotFound:
    return NotFound("not_found", "There is nothing at this address.")


def check_range(field: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Impossible(
            "out_of_range",
            "“{field}” must be from {lowest} to {highest}, not {value}.",
            field=field,
            lowest=lowest,
            highest=highest,
            value=value,
        )


def check_length(field: str, values: Sequence[object], length: int) -> None:
    if len(values) != length:
        raise Impossible(
            "wrong_length",
            "“{field}” must list {length}, not {given}.",
            field=field,
            length=length,
            given=len(values),
        )
