"""What the commands that only read have in common: the options that look back, and the way in."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

import click

from api.cli.operator import plain_errors
from service.calls import Call
from service.credentials import OPERATOR
from service.office import Office
from service.settings import Settings
from service.visits import Visit

S = TypeVar("S")

Moment = int | dt.datetime


def _moment(text: str) -> Moment:
    with suppress(ValueError):
        if text.isdecimal():
            return int(text)
        if (moment := dt.datetime.fromisoformat(text)).tzinfo:
            return moment
    raise ValueError("give a position, or a timestamp with its zone, such as 2026-10-26T18:00:00Z")


def _day(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ValueError("give a date such as 2026-10-26") from None


AS_OF = click.option("--as-of", type=_moment, metavar="MOMENT", help="As it stood at this position or timestamp.")
THROUGH = click.option("--through", type=_day, metavar="DATE", help="Up to this day, with later corrections.")


@contextmanager
def reading(
    enter: Callable[[Call, str, str], Visit[S]], club: str, book: str, as_of: Moment | None
) -> Iterator[Visit[S]]:
    with plain_errors(), closing(Office.open_existing(Settings.from_environment())) as office:
        visit = enter(Call(office, trusted=OPERATOR), club, book)
        yield visit if as_of is None else visit.as_of(as_of)
