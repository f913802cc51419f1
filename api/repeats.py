"""A parameter, form field or JSON key that is given twice: neither value may be dropped."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from domain.core.refusals import Malformed

T = TypeVar("T")


def by_name(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    values = defaultdict(list)
    for name, value in pairs:
        values[name].append(value)
    return dict(values)


def the_one(name: str, values: Sequence[T]) -> T:
    if any(value != values[0] for value in values[1:]):
        raise Malformed("given_twice", "“{field}” is given twice, with different values. Give one.", field=name[:100])
    return values[0]


def one_each(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    return {name: the_one(name, values) for name, values in by_name(pairs).items()}


def check_json_keys(document: bytes | str) -> None:
    """msgspec would keep the last of them."""
    json.loads(document, object_pairs_hook=one_each, parse_int=str)
