"""Numbers and dates as a locale writes them. Babel is slow at it, and a page asks for the same few many times."""

from datetime import date
from decimal import Decimal
from functools import lru_cache

from babel import dates, numbers


@lru_cache(maxsize=8192, typed=True)
def number(value: int | float | Decimal, pattern: str, locale: str) -> str:
    return numbers.format_decimal(value, pattern, locale=locale)


@lru_cache(maxsize=8192)
def money(cents: int, currency: str, locale: str) -> str:
    return numbers.format_currency(Decimal(cents).scaleb(-2), currency, locale=locale)


@lru_cache(maxsize=2048)
def day(value: date, style: str, locale: str) -> str:
    return dates.format_date(value, style, locale=locale)
