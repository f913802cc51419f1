"""How headings, numbers and dates are spelt: plainly for programs, or as a locale's Excel expects them."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from babel import Locale, localedata
from babel.numbers import get_decimal_symbol

from api.exports.table import Column, Kind, Value
from api.languages import LOCALES, language
from domain.core.messages import Message, say
from domain.core.refusals import Impossible
from projections.core.localizer import Language, Localizer


@dataclass(frozen=True)
class Dialect:
    language: Language
    plain: bool = False

    @cached_property
    def decimal_mark(self) -> str:
        return "." if self.plain else get_decimal_symbol(self.language.locale)

    @property
    def delimiter(self) -> str:
        # Swiss Excel has a decimal point, and semicolons all the same.
        return "," if self.language.code == "en" and self.decimal_mark == "." else ";"

    @cached_property
    def date_pattern(self) -> str:
        """In Excel's notation. The year has four digits, so that no program has to guess the century."""
        if self.plain:
            return "yyyy-mm-dd"
        short = Locale.parse(self.language.locale).date_formats["short"].pattern.lower()
        return re.sub(r"([dmy])\1*", lambda run: run[1] * (4 if run[1] == "y" else 2), short)

    def say(self, message: Message) -> str:
        return Localizer(self.language).say(message)

    def heading(self, column: Column) -> str:
        if self.plain or column.heading is None:
            return column.key
        return self.say(column.heading) if isinstance(column.heading, Message) else self.spell(column.heading, "text")

    def spell(self, value: Value, kind: Kind) -> str:
        match value:
            case None:
                return ""
            case str():
                return value
            case bool():
                return str(value).lower() if self.plain else self.say(say("yes") if value else say("no"))
            case dt.date():
                if self.date_pattern.startswith("m"):
                    return value.isoformat()  # 01/04/2027 would be read back as a day in April
                dated = self.date_pattern.replace("yyyy", f"{value.year:04}")
                return dated.replace("mm", f"{value.month:02}").replace("dd", f"{value.day:02}")
        return str(number(value, kind)).replace(".", self.decimal_mark)


def number(value: int | float, kind: Kind) -> Decimal | int:
    if kind in ("EUR", "CHF"):
        return Decimal(value).scaleb(-2)
    return value if isinstance(value, int) else Decimal(str(value))


PLAIN = Dialect(language("en"), plain=True)


def dialect_of(locale: str) -> Dialect:
    """One of our languages, with or without a country: `nl`, `nl-BE` or `de_CH`."""
    parts = re.fullmatch(r"([a-z]{2})(?:[-_]([a-z]{2}))?", locale.lower())
    if parts and parts[1] in LOCALES:
        name = f"{parts[1]}_{parts[2].upper()}" if parts[2] else LOCALES[parts[1]]
        if localedata.exists(name):
            return Dialect(replace(language(parts[1]), locale=name))
    raise Impossible(
        "unknown_locale",
        "“{locale}” is not a locale that files come in. Try one of these: {locales}.",
        field="locale",
        locale=locale[:40],
        locales=tuple(name.replace("_", "-") for name in LOCALES.values()),
    )
