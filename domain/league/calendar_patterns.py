"""Play days from a pattern, such as every Thursday or the second Friday of the month."""

import datetime as dt
from calendar import MONDAY
from typing import Literal

Repeat = Literal["weekly", "fortnightly", "first", "second", "third", "fourth", "last"]

_WEEK = dt.timedelta(weeks=1)
_WEEK_OF_MONTH = {"first": 0, "second": 1, "third": 2, "fourth": 3}


def days_by_pattern(first: dt.date, last: dt.date, weekday: int, repeat: Repeat) -> tuple[dt.date, ...]:
    """Monday is weekday 0."""
    start = first + dt.timedelta((weekday - first.weekday()) % 7)
    weekly = tuple(start + week * _WEEK for week in range((last - start) // _WEEK + 1))
    match repeat:
        case "weekly":
            return weekly
        case "fortnightly":
            return weekly[::2]
        case "last":
            return tuple(day for day in weekly if (day + _WEEK).month != day.month)
        case _:
            return tuple(day for day in weekly if (day.day - 1) // 7 == _WEEK_OF_MONTH[repeat])


def fourth_mondays(start_year: int) -> tuple[dt.date, ...]:
    return days_by_pattern(dt.date(start_year, 9, 1), dt.date(start_year + 1, 6, 30), MONDAY, "fourth")
