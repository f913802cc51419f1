"""Why a request is not carried out. A code is part of the contract and never changes."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Self

from domain.core.messages import Caution, Message, Money, say


class Refusal(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, template: str, /, field: str | None = None, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.message: Message = say(template, field=field, **values)

    def plainly(self, plain: Message) -> Self:
        """What a page says in its place, under the label of the field."""
        self.message = self.message.plainly(plain)
        return self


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


class NeedsConfirmation(Conflict):
    """The write has warnings that its caller has not accepted yet. `warnings` are all that it has."""

    warnings: Sequence[Caution] = ()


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


def not_an_option() -> Message:
    return say("Choose one of the options.")


def not_filled_in() -> Message:
    return say("This must be filled in.")


def outside(value: object, lowest: object, highest: object) -> Message:
    return say("This must be from {lowest} to {highest}, not {value}.", lowest=lowest, highest=highest, value=value)


def check_range(field: str, value: int, lowest: int, highest: int, currency: str | None = None) -> None:
    """With a `currency` the numbers are cents, which people are told as money."""
    if not lowest <= value <= highest:
        raise Impossible(
            "out_of_range",
            "“{field}” must be from {lowest} to {highest}, not {value}.",
            field=field,
            lowest=lowest,
            highest=highest,
            value=value,
        ).plainly(outside(*(Money(one, currency) if currency else one for one in (value, lowest, highest))))


def check_length(field: str, values: Sequence[object], length: int, plain: Message | None = None) -> None:
    if len(values) != length:
        raise Impossible(
            "wrong_length",
            "“{field}” must list {length}, not {given}.",
            field=field,
            length=length,
            given=len(values),
        ).plainly(plain or say("Fill in all {length}.", length=length))


def check_side(players: Sequence[int], size: int) -> None:
    """Those who play a deal alone or as a pair, or are at fault in it."""
    check_length("players", players, size, say("Tick one player.") if size == 1 else say("Tick two players."))
