"""What corrections have in common, in a season and in a game."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from domain.core.facts import Event, EventPart, Form, TextRef
from domain.core.glossary import Correction, Reason
from domain.core.refusals import Conflict, Impossible

T = TypeVar("T")


class CorrectionForm(Form, frozen=True, kw_only=True, tag_field="action"):
    reason: Reason


class Undo(CorrectionForm, frozen=True, tag="undo"):
    """Take a correction back. The undoing is a correction too."""

    correction: Correction


class CorrectionInfo(EventPart, frozen=True):
    """Marks an event as a correction: its number in the stream, and why it was made."""

    number: int
    reason: TextRef
    undoes: int | None = None
    dispute: int | None = None


class Corrected(Event, frozen=True):
    correction: CorrectionInfo


class AppliedCorrection(Struct, Generic[T], frozen=True):
    """A correction with what it corrected, as that was before and after: all that an undo needs."""

    event: Corrected
    position: int
    before: T
    after: T


def undone_by(corrections: Mapping[int, AppliedCorrection[T]]) -> dict[int, int]:
    """For each correction that is not in force, the one that undid it."""
    undone: dict[int, int] = {}
    for number in sorted(corrections, reverse=True):
        target = corrections[number].event.correction.undoes
        if target is not None and number not in undone:
            undone[target] = number
    return undone


def correction_to_undo(corrections: Mapping[int, AppliedCorrection[T]], number: int) -> AppliedCorrection[T]:
    if number not in corrections:
        raise Impossible("unknown_correction", "There is no correction {number}.", field="correction", number=number)
    if later := undone_by(corrections).get(number):
        raise Conflict(
            "already_undone",
            "Correction {number} was already undone by correction {later}.",
            field="correction",
            number=number,
            later=later,
        )
    return corrections[number]


def check_untouched(number: int, as_corrected: object, as_it_is: object) -> None:
    """An undo must not wipe out what was done later."""
    if as_corrected != as_it_is:
        raise Conflict(
            "changed_since",
            "What correction {number} mended has changed since. Undo the later change first, or correct it anew.",
            field="correction",
            number=number,
        )


def nothing_to_change() -> Conflict:
    return Conflict("no_change", "That is how it stands already, so there is nothing to change.")
