"""An event names the parts that it changes, a write those that it rests on. If they meet, the write is stale."""

from collections.abc import Callable
from typing import Any, TypeVar

from domain.core.facts import Part

S = TypeVar("S")

Basis = Callable[[S, Any], bool]
"""What a write rests on: given the state as it is now, whether a later event changed that."""


def rests_on(*parts: Part) -> Basis[object]:
    needed = frozenset(parts)
    return lambda state, event: not needed.isdisjoint(event.changes(state))


def everything(state: object, event: object) -> bool:
    return True


def nothing(state: object, event: object) -> bool:
    """For a write that means the same whatever else has happened."""
    return False
