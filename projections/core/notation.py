"""Numbers and dates as a locale writes them. Babel is slow at it, and a page asks for the same few many times."""

import re
from datetime import date
from decimal import Decimal
from functools import lru_cache

from babel import dates, numbers


@lru_cache(maxsize=8192, typed=True)
def number(value: int | float | Decimal, pattern: str, locale: str) -> str:
    return numbers.format_decimal(value, pattern, locale=locale)


@lru_cache(maxsize=8192)
def money(cents: int, currency: str, locale: str) -> str:
    text = numbers.format_currency(Decimal(cents).scaleb(-2), currency, locale=locale)
    if numbers.get_group_symbol(locale) == "'":  # Babel takes two of these for a quotation, and drops them
        return re.sub(r"[0-9][0-9']*", f"{abs(cents) // 100:,}".replace(",", "'"), text, count=1)
    return text


@lru_cache(maxsize=2048)
def day(value: date, style: str, locale: str) -> str:
    return dates.format_date(value, style, locale=locale)
