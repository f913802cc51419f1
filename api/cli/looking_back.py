"""What the commands that only read have in common: the options that look back, and the way in."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import TypeVar

import click

from api.cli.operator import plain_errors
from api.parsing import Moment, parse_moment
from service.core.access import Access
from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import Runtime
from service.core.settings import Settings

S = TypeVar("S")


def _day(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ValueError("give a date such as 2026-10-26") from None


AS_OF = click.option("--as-of", type=parse_moment, metavar="MOMENT", help="As it stood at this position or timestamp.")
THROUGH = click.option("--through", type=_day, metavar="DATE", help="Up to this day, with later corrections.")


@contextmanager
def reading(
    enter: Callable[[RequestContext, str, str], Access[S]], club: str, slug: str, as_of: Moment | None
) -> Iterator[Access[S]]:
    with plain_errors(), closing(Runtime.open_existing(Settings.from_environment())) as runtime:
        access = enter(RequestContext(runtime, trusted=OPERATOR), club, slug)
        yield access if as_of is None else access.as_of(as_of)
