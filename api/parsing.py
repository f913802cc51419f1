"""Values that more than one way in has to read."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypeVar

from domain.core.refusals import Malformed

Moment = int | datetime
"""A position in a stream, or a time."""

T = TypeVar("T")


def parse_moment(text: str) -> Moment:
    if re.fullmatch(r"-?[0-9]{1,16}", text):
        return int(text)
    try:
        # An unescaped + in a query string arrives as a space.
        moment = datetime.fromisoformat(re.sub(r" (?=\d\d:\d\d$)", "+", text).upper())
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise ValueError("give a position, or a timestamp with its zone, such as 2026-10-26T18:00:00Z")
    return moment


def bearer_token(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return (scheme.lower() == "bearer" and token.strip()) or None


def listed_codes(text: str) -> frozenset[str]:
    return frozenset(text.replace(",", " ").split())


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
