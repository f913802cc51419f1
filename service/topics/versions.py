"""The usual case of a version: one field is stored in another form than the rules work with."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from journal.mapper import Version

Stored = TypeVar("Stored", bound=Struct)
Working = TypeVar("Working", bound=Struct)


def with_field(
    stored: type[Stored],
    working: type[Working],
    name: str,
    upcast: Callable[[Any], object],
    downcast: Callable[[Any], object],
) -> Version[Stored, Working]:
    """The working type begins with the stored type's fields. `downcast` gives None for a value it cannot store."""
    index = stored.__struct_fields__.index(name)

    def up(event: Stored) -> Working:
        values = list(astuple(event))
        values[index] = upcast(values[index])
        return working(*values)

    def down(event: Working) -> Stored | None:
        values = list(astuple(event))[: len(stored.__struct_fields__)]
        values[index] = downcast(values[index])
        return None if values[index] is None else stored(*values)

    return Version(stored, working, up, down)
