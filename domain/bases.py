"""What a write rests on. With `read_at`, it is refused if a later event changed that."""

from collections.abc import Callable
from typing import TypeVar

S = TypeVar("S")

Basis = Callable[[S, object], bool]
"""Given the state as it is now, whether this event changed what the write rests on."""


def everything(state: object, event: object) -> bool:
    return True


def nothing(state: object, event: object) -> bool:
    """For a write that means the same whatever else has happened."""
    return False


def events_of(*kinds: type) -> Basis[object]:
    return lambda _, event: isinstance(event, kinds)


def either(*bases: Basis[S]) -> Basis[S]:
    return lambda state, event: any(basis(state, event) for basis in bases)
