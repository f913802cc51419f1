"""The dates of one file, which are read together and against the season's calendar."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from api.imports.files import values
from api.imports.files.sheet import Sheet
from domain.club.directory import bare_letters
from domain.core.messages import say
from domain.core.uploads import DateOrder, Upload
from domain.season.state import Season

_EITHER_ORDER = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})\b(.*)")
_MONTH = re.compile(r"([^\W\d_]+)\.?(?:[-/ '’]+([0-9]{2}|[0-9]{4}))?|([0-9]{1,2})[-/.]([0-9]{4})")
_IN_TITLE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|(?<![0-9])[0-9]{1,2}(?:[-/.][0-9]{1,2}(?![0-9])(?:[-/.][0-9]{2,4})?"
    r"|(?:e|er|ste|st|nd|rd|th|\.)? [^\W\d_]{3,9}\b\.?(?: [0-9]{4})?)"
)


def month_in(text: str) -> tuple[int, int | None] | None:
    """The month, and any year, of “sep-26”, “september” or “09/2026”."""
    if not (parts := _MONTH.fullmatch(text)):
        return None
    month = int(parts[3]) if parts[3] else values.calendar_words()[0].get(bare_letters(parts[1]), 0)
    year = parts[2] or parts[4]
    return (month, int(year) % 100 if year else None) if 1 <= month <= 12 else None


def dates_in_title(sheet: Sheet, above: int) -> list[str]:
    """Those above the headings, or else in the sheet's name."""
    for texts in ([cell for row in sheet.rows[:above] for cell in row.cells], [sheet.name or ""]):
        if found := [one for text in texts for one in _IN_TITLE.findall(text[:200]) if values.looks_like_date(one)]:
            return list(dict.fromkeys(found))
    return []


class Dates:
    def __init__(
        self, season: Season, texts: Iterable[str], order: DateOrder | None, in_commas: bool, upload: Upload[Any]
    ) -> None:
        self._season, self._upload = season, upload
        self._known: dict[str, dt.date] = {}
        dated = [text for text in dict.fromkeys(texts) if self._day(text) or self._day(_swapped(text))]
        self._month_first = self._is_month_first(dated, order, in_commas)
        days = {self._day(_swapped(text) if self._month_first else text) for text in dated}
        # A spreadsheet keeps “sep-26” as the first of the month.
        self._by_month = len(days) > 1 and all(day and day.day == 1 for day in days) and not days <= season.days.keys()

    def read(self, text: str) -> dt.date:
        if text not in self._known:
            self._known[text] = self._in_season(text)
        return self._known[text]

    def _in_season(self, text: str) -> dt.date:
        first, last = self._season.first_date, self._season.last_date
        day = self._day(_swapped(text) if self._month_first else text)
        if day not in self._season.days:
            day = self._play_day_meant(text, day) or day
        if day is None:
            raise values.not_a_date(text)
        if not first <= day <= last:
            message = say(
                "{date} is outside the season, which runs from {first} to {last}.", date=day, first=first, last=last
            )
            raise values.Illegible("outside_season", message)
        return day

    def _play_day_meant(self, text: str, day: dt.date | None) -> dt.date | None:
        # As a number, 26.10 loses its zero.
        if re.fullmatch("[0-9]{1,2}[.,]1", text) and (in_october := self._day(f"{text}0")) in self._season.days:
            return in_october
        month = (day.month, day.year % 100) if day and self._by_month else month_in(text)
        if month is None:
            return None
        fitting = [one for one in self._season.days if one.month == month[0] and month[1] in (None, one.year % 100)]
        if len(fitting) == 1:
            if self._by_month:
                self._upload.warn("month_for_day", say("“{text}” was read as {date}.", text=text, date=fitting[0]))
            return fitting[0]
        if self._by_month or not (day is None or self._is_in_season(*month)):
            return None
        message = say("“{text}” is a month, which does not have just one play day. Write the whole date.", text=text)
        raise values.Illegible("not_a_date", message)

    def _is_in_season(self, month: int, year: int | None) -> bool:
        first, last = self._season.first_date, self._season.last_date
        return (first.year % 100, first.month) <= (year or 0, month) <= (last.year % 100, last.month)

    def _is_month_first(self, texts: list[str], order: DateOrder | None, in_commas: bool) -> bool:
        """Only an American program writes the month first, and then in every date, and with commas between cells."""
        if order:
            self._upload.asks.add("date_order")
            return order == "month_first"
        by_day, by_month = [self._day(text) for text in texts], [self._day(_swapped(text)) for text in texts]
        if by_day == by_month or not (all(map(_EITHER_ORDER.fullmatch, texts)) and self._all_in_season(by_month)):
            return False
        gain = sum(day in self._season.days for day in by_month) - sum(day in self._season.days for day in by_day)
        if gain < 0 or not (gain or in_commas or not self._all_in_season(by_day)):
            return False
        self._upload.asks.add("date_order")
        month_first = gain > 0 and (in_commas or not self._all_in_season(by_day))
        index = next(index for index, day in enumerate(by_day) if day != by_month[index])
        if read := (by_month if month_first else by_day)[index]:
            _ask_order(self._upload, texts[index], read)
        return month_first

    def _all_in_season(self, days: list[dt.date | None]) -> bool:
        return all(day and self._season.first_date <= day <= self._season.last_date for day in days)

    def _day(self, text: str) -> dt.date | None:
        return values.date_from(text, self._season.first_date)


def without_season(
    texts: Iterable[str], order: DateOrder | None, in_commas: bool, upload: Upload[Any]
) -> Callable[[str], dt.date]:
    """The reader for a file of whole dates. They have the day first, unless only the month can be."""
    either = [text for text in dict.fromkeys(texts) if _EITHER_ORDER.fullmatch(text) and not text.count(".")]
    by_day, by_month = [_full(text) for text in either], [_full(_swapped(text)) for text in either]
    month_first = order == "month_first" if order else all(by_month) and not all(by_day)
    both = [(text, one, other) for text, one, other in zip(either, by_day, by_month, strict=True) if one and other]
    if order:
        upload.asks.add("date_order")
    elif all(by_month) and (doubtful := [one for one in both if one[1] != one[2]]):
        text, day_first, swapped = doubtful[0]
        # An American program writes slashes in dates and commas between cells, and movements lie close together.
        closer = 2 * _span([one[2] for one in both]) < _span([one[1] for one in both])
        if not in_commas if month_first else "/" in text and (in_commas or closer):
            upload.asks.add("date_order")
            _ask_order(upload, text, swapped if month_first else day_first)

    @cache
    def read(text: str) -> dt.date:
        if day := _full(_swapped(text) if month_first else text):
            return day
        raise values.not_a_date(text)

    return read


def _span(days: list[dt.date]) -> dt.timedelta:
    return max(days) - min(days)


def _full(text: str) -> dt.date | None:
    with suppress(values.Illegible):
        return values.full_date(text)
    return None


def _ask_order(upload: Upload[Any], text: str, read: dt.date) -> None:
    upload.warn(
        "date_order", say("“{text}” was read as {date}. Check the order of day and month.", text=text, date=read)
    )


def _swapped(text: str) -> str:
    return parts.expand(r"\3\2\1\4") if (parts := _EITHER_ORDER.fullmatch(text)) else text
