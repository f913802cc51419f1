"""What a field's annotation says beyond its type. The OpenAPI document and the refusals both follow from it.

Bounds are not given as msgspec's own `ge` and `le`. Those would be refused as malformed JSON, in English, and not at
all in a form that a page has filled in.
"""

from collections.abc import Iterator
from functools import cache
from typing import get_args, get_type_hints

from msgspec import Meta, Struct

from domain.core.refusals import check_range

BOUNDS = "bounds"  # where they wait in a schema, until the document knows whether a client sends the field


def about(description: str, example: object = None) -> Meta:
    return Meta(description=description, examples=None if example is None else [example])


def within(lowest: int, highest: int, currency: str | None = None) -> Meta:
    """Of a number, or of each number in a list. With a `currency` the numbers are cents."""
    return Meta(
        extra_json_schema={BOUNDS: {"minimum": lowest, "maximum": highest}},
        extra={"range": (lowest, highest, currency)},
    )


def stated(**keywords: int | str) -> Meta:
    """Bounds in JSON Schema's words, for a field that a rule refuses in words of its own."""
    return Meta(extra_json_schema={BOUNDS: keywords})


def listing(fewest: int, most: int) -> Meta:
    return stated(minItems=fewest, maxItems=most)


def check_within(field: str, value: int | tuple[int, ...], bound: Meta) -> None:
    assert bound.extra, "only `within` makes a range"
    for number in value if isinstance(value, tuple) else (value,):
        check_range(field, number, *bound.extra["range"])


def check_bounds(form: Struct, prefix: str = "") -> None:
    """Holds each field that is given to its `within`. A form inside it is left to its own rule."""
    for name, bound in _ranges(type(form)):
        if (value := getattr(form, name)) is not None:
            check_within(prefix + name, value, bound)


@cache
def _ranges(form: type[Struct]) -> list[tuple[str, Meta]]:
    hints = get_type_hints(form, include_extras=True)
    return [(name, bound) for name in form.__struct_fields__ for bound in _ranges_in(hints[name])]


def _ranges_in(hint: object) -> Iterator[Meta]:
    if isinstance(hint, Meta) and hint.extra:
        yield hint
    for part in get_args(hint):
        yield from _ranges_in(part)
