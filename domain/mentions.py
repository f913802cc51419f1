"""Whom and what an event is about, found by the types of its fields."""

from collections.abc import Iterator
from functools import cache
from typing import get_args, get_type_hints

from msgspec import Struct

from domain.facts import BoompjeNumber, MemberNumber, TextRef


def members_named(event: object) -> set[int]:
    return {value for value in _declared_as(MemberNumber, event) if isinstance(value, int)}


def boompjes_named(event: object) -> set[int]:
    return {value for value in _declared_as(BoompjeNumber, event) if isinstance(value, int)}


def texts_named(event: object) -> list[TextRef]:
    return [value for value in _declared_as(TextRef, event) if isinstance(value, TextRef)]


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
