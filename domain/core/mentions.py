"""Whom and what an event is about, found by the types of its fields."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar, cast, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from domain.core.facts import BoompjeNumber, MemberNumber, TextRef

T = TypeVar("T")


def members_named(event: object) -> set[int]:
    return {value for value in _declared_as(MemberNumber, event) if isinstance(value, int)}


def boompjes_named(event: object) -> set[int]:
    return {value for value in _declared_as(BoompjeNumber, event) if isinstance(value, int)}


def texts_named(event: object) -> list[TextRef]:
    return [value for value in _declared_as(TextRef, event) if isinstance(value, TextRef)]


def renumbered(value: T, old: int, new: int) -> T:
    """The same event, or part of one, with member `new` wherever it names member `old`."""
    return cast(T, _renumbered(value, old, new, declared=False)) if old in members_named(value) else value


def _renumbered(value: object, old: int, new: int, declared: bool) -> object:
    if isinstance(value, tuple):
        return tuple(_renumbered(item, old, new, declared) for item in value)
    if declared:
        return new if value == old else value
    if isinstance(value, Struct):
        fields = _fields(type(value), MemberNumber)
        return replace(value, **{name: _renumbered(getattr(value, name), old, new, holds) for name, holds in fields})
    return value


def _declared_as(wanted: object, value: object, declared: bool = False) -> Iterator[object]:
    if isinstance(value, tuple):
        for item in value:
            yield from _declared_as(wanted, item, declared)
    elif declared:
        yield value
    elif isinstance(value, Struct):
        for name, holds_it in _fields(type(value), wanted):
            yield from _declared_as(wanted, getattr(value, name), holds_it)


@cache
def _fields(struct: type[Struct], wanted: object) -> list[tuple[str, bool]]:
    hints = get_type_hints(struct, include_extras=True)
    return [(name, _mentions(hints[name], wanted)) for name in struct.__struct_fields__]


def _mentions(hint: object, wanted: object) -> bool:
    return hint == wanted or any(_mentions(part, wanted) for part in get_args(hint))
