from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from domain.core.refusals import check_range

T = TypeVar("T")
K = TypeVar("K")

PAGE = 100
LARGEST_PAGE = 10_000


def check_limit(limit: int) -> int:
    check_range("limit", limit, 1, LARGEST_PAGE)
    return limit


def page(items: Iterable[T], limit: int, key: Callable[[T], K]) -> tuple[list[T], K | None]:
    """The first `limit` items, and the `after` that gives the rest, if there is a rest."""
    found = list(islice(items, check_limit(limit) + 1))
    return found[:limit], key(found[limit - 1]) if len(found) > limit else None
