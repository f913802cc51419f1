"""The stretch of the club's book that each season shows."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from domain.core.refusals import Impossible
from domain.kas.ledger import Ledger
from domain.season.side import Span, is_side


class Period(NamedTuple):
    since: dt.date = dt.date.min
    through: dt.date = dt.date.max

    def has(self, date: dt.date) -> bool:
        return self.since <= date <= self.through

    def meets(self, span: Span | None) -> bool:
        return span is not None and span.first <= self.through and self.since <= span.last


def period_of(since: dt.date | None, through: dt.date | None, window: Period | None = None) -> Period:
    """An end that is left out is the window's, unless the other end lies beyond that."""
    window = window or Period()
    period = Period(
        since or (window.since if window.since <= (through or dt.date.max) else dt.date.min),
        through or (window.through if window.through >= (since or dt.date.min) else dt.date.max),
    )
    if period.since > period.through:
        raise Impossible("invalid_period", "A period cannot end before it starts.", field="through")
    return period


class Windows:
    def __init__(self, ledgers: Sequence[Ledger]) -> None:
        calendars = [one.calendar for one in ledgers]
        self._sides = {one.season for one in ledgers if is_side(one.side, one.calendar, calendars)}
        self._seasons = sorted(
            (one for one in ledgers if one.season not in self._sides), key=lambda one: one.span.first
        )

    def of(self, ledger: Ledger) -> Period:
        season = self.shown_by(ledger)
        if season.season in self._sides:
            return Period()
        first, following = season.span.first, self.after(season)
        return Period(
            first if first > self._seasons[0].span.first else dt.date.min,
            following.span.first - dt.timedelta(days=1) if following else dt.date.max,
        )

    def shown_by(self, ledger: Ledger) -> Ledger:
        """The season whose window it shows. For a side event that is the one around it, if the club has any."""
        if ledger.season not in self._sides:
            return ledger
        day = ledger.span.first
        around = [one for one in self._seasons if self.of(one).has(day)]
        return max(around, key=lambda one: (day <= one.last_play_day, one.span.first), default=ledger)

    def after(self, ledger: Ledger) -> Ledger | None:
        last = self.shown_by(ledger).last_play_day
        return next((one for one in self._seasons if one.span.first > last), None)

    def before(self, ledger: Ledger) -> Ledger | None:
        first = self.shown_by(ledger).span.first
        return next((one for one in reversed(self._seasons) if one.last_play_day < first), None)
