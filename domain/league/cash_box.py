"""What a count should find in the cash box."""

import datetime as dt
from typing import NamedTuple

from domain.league import kas
from domain.season.state import Season


class Expected(NamedTuple):
    by_date: int
    booked_ahead: int  # in the book by the day of the count, but dated after it

    @property
    def in_all(self) -> int:
        return self.by_date + self.booked_ahead

    def nearest(self, counted: int) -> int:
        """Money that was booked ahead may be in the box already or not yet. Either way it is no difference."""
        return min(self.in_all, self.by_date, key=lambda expected: abs(counted - expected))


def expected_cash(season: Season, linked: kas.Linked, date: dt.date, zone: dt.tzinfo | None) -> Expected:
    """There is one box, whichever season's book holds its money, so the date of a carry-over does not matter."""
    by_date, ahead = sum(kas.purses(one)[0] for one in linked.earlier), 0
    for book in (season, *linked.later):
        for record in book.entries.values():
            posted = record.data.posting(book)
            if posted.heading in kas.OPENINGS:
                by_date += posted.cash if book is season else 0
            elif posted.heading != "carried_out":
                if record.data.date <= date:
                    by_date += posted.cash
                elif record.recorded_at.astimezone(zone).date() <= date:
                    ahead += posted.cash
    return Expected(by_date, ahead)
