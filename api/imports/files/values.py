"""What a cell says. Each reader takes tidy text, and raises `Illegible` rather than guess."""

import datetime as dt
import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache

from babel.dates import get_day_names, get_month_names

from api.imports.files.sheet import ERROR, UNCALCULATED
from api.languages import LOCALES
from domain.club.directory import bare_letters
from domain.club.members import MAX_NUMBER
from domain.core.facts import MAX_NAME, clean_text
from domain.core.messages import Message, say
from domain.core.refusals import Refusal, outside
from domain.season.rules import MAX_DEALS
from domain.wiezen.forms import MAX_SCORE
from domain.wiezen.tariff import DAMES

# What an accent turns into when a file was saved in one encoding and read in another.
_GARBLED = re.compile("[\N{REPLACEMENT CHARACTER}ƒ]|Ã[\x80-\xbf]|[a-z][‚‡ˆ‰•ŽŠŸ]|Ÿ[a-z]|[a-z]‘(?![A-Z])")
_SHOWN = 40
_DASHES = str.maketrans("−–—‐‑", "-----")
# Three digits after the mark, as in 1.000, may be a thousand as well as one.
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,12}|[0-9]{1,3}(?:[ '’][0-9]{3}){1,3})(?:[.,](?!000$)0*)?")
_EXPONENT = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,20})?[Ee][+-][0-9]{1,2}")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,6}(?:[.,]([0-9]{1,20}))?")
_FRACTION = re.compile(r"(?:([0-9]{1,4}) )?([0-9]{1,6})[/⁄]([1-9][0-9]?)")
_VULGAR = str.maketrans({"½": " 1/2", "⅓": " 1/3", "⅔": " 2/3"})
_LABELLED = re.compile(
    r"(?i)(?:(?:r|t|b|ronde|round|runde|manche|tour|tafel|table|tisch|boompje)\.? ?)?(.+?)(?:e|ste|de)?"
)
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_TIME = re.compile(r"[T ,]+[0-9]{1,2}:[0-9]{2}[0-9:.]*(?: ?[AaPp][Mm])? ?(?:Z|UTC|[+-][0-9:]{2,5})?$")
_ORDINAL = re.compile(r"(?i)(?<=[0-9])(?:er|ste|st|nd|rd|th|de|e)\b")
_DATE_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_SHARED_BY = (1, 2, 3, 4, 5, 6, 12, 7, 8, 9, 10, 11)  # tied players, or the boompjes of a day's total
_ABSENT = {"x", "a", "afw", "afw.", "afwezig", "abs", "abs.", "absent", "abw", "abw.", "abwesend", "uit", "uitgeloot"}
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_YES = {"1", "x", "ja", "j", "yes", "y", "oui", "true", "waar", "wahr", "vrai", "gast", "guest", "invite"}
_NO = {"", "0", "nee", "neen", "n", "no", "non", "nein", "false", "onwaar", "falsch", "faux"}


class Illegible(Exception):
    def __init__(self, code: str, message: Message) -> None:
        super().__init__(code)
        self.code, self.message = code, message


def is_dash(text: str) -> bool:
    return text.translate(_DASHES) in ("-", "--", "/", ".")


def name(text: str) -> str:
    if _GARBLED.search(text):
        advice = say("A letter in “{text}” is garbled. Type it again, and save the file as .xlsx.", text=text[:_SHOWN])
        raise Illegible("garbled_name", advice)
    check_has_value(text, "garbled_name")
    try:
        return clean_text("name", text, MAX_NAME)
    except Refusal as refusal:
        raise Illegible(refusal.code, refusal.message) from None


def member_number(text: str) -> int:
    return _whole(text, 1, MAX_NUMBER)


def score(text: str) -> int:
    return _whole(text, -MAX_SCORE, MAX_SCORE)


def round_number(most: int, text: str) -> int:
    return _whole(number if (number := label(text)).isdecimal() else text, 1, most)


def label(text: str) -> str:
    """“Tafel 2”, “02” and “2,0” are all 2. Any other name stands as it is."""
    if len(text) <= _SHOWN and (labelled := _LABELLED.fullmatch(text)):
        with suppress(Illegible):
            return str(_whole(_ROMAN.get(labelled[1].lower(), labelled[1]), 0, MAX_NUMBER))
    return text[:_SHOWN].upper()


def dames(text: str) -> int:
    if is_dash(text):
        return 0
    marks = text.upper().replace(" ", "")
    return _whole(str(len(marks)) if set(marks) == {"D"} else text.removesuffix("D").strip(), 0, DAMES * MAX_DEALS)


def points(text: str) -> Fraction:
    """League points. 6,33 is as near as two decimals come to 19/3."""
    plain = plain_number(text)
    if parts := _FRACTION.fullmatch(plain):
        written, slack = int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3])), Fraction(0)
    elif decimal := _DECIMAL.fullmatch(plain):
        written, slack = Fraction(plain.replace(",", ".")), Fraction(1, 2 * 10 ** min(len(decimal[1] or ""), 6))
    else:
        raise Illegible("not_a_number", say("“{text}” is not a number of points.", text=text[:_SHOWN]))
    if written.denominator in _SHARED_BY[:5]:
        return written
    for shares in _SHARED_BY:
        if abs(written - (nearest := Fraction(round(written * shares), shares))) <= slack:
            return nearest
    raise Illegible("impossible_points", say("“{text}” is not a number of points.", text=text[:_SHOWN]))


def looks_like_number(text: str) -> bool:
    plain = plain_number(text[:_SHOWN]).strip("()").removesuffix("-")
    return has_no_value(text) or bool(_DECIMAL.fullmatch(plain) or _FRACTION.fullmatch(plain))


def is_negative(text: str) -> bool:
    return bool(re.match(r"[-(] ?[0-9]|[0-9]+-$", plain_number(text[:_SHOWN])))


def is_absent(text: str) -> bool:
    return not text or is_dash(text) or text.casefold() in _ABSENT


def has_no_value(text: str) -> bool:
    """A formula that failed, or that was never calculated."""
    return text == UNCALCULATED or bool(ERROR.fullmatch(text))


def check_has_value(text: str, code: str) -> None:
    if text == UNCALCULATED:
        message = say("This formula was never calculated. Open the file in a spreadsheet, recalculate, and save it.")
        raise Illegible(code, message)
    if ERROR.fullmatch(text):
        raise Illegible(code, say("This cell shows the error {text}.", text=text[:_SHOWN]))


def yes_or_no(text: str) -> bool:
    if (word := bare_letters(text)) not in _YES | _NO:
        raise Illegible("not_yes_or_no", say("Write yes or no here, not “{text}”.", text=text[:_SHOWN]))
    return word in _YES


def full_date(text: str) -> dt.date:
    """Day first, where there is no season to supply the year."""
    day = date_from(text, dt.date(2030, 1, 1))
    if day is None or day.year < 1900 or day != date_from(text, dt.date(2031, 1, 1)):
        raise not_a_date(text)
    return day


def not_a_date(text: str) -> Illegible:
    message = say("“{text}” is not a date. Write the day first, as in 28/09/2026.", text=text[:_SHOWN])
    return Illegible("not_a_date", message)


def looks_like_date(text: str) -> bool:
    """Leaves out what is as likely a number, such as 6.3 or 4,5."""
    return not re.fullmatch(r"[+-]?[0-9]{1,4}[.,][0-9]", text) and date_from(text, dt.date(1999, 9, 1)) is not None


def plain_number(text: str) -> str:
    """With ordinary digits and minus, and without the exponent that a narrow column brings."""
    plain = " ".join(unicodedata.normalize("NFKC", text.translate(_VULGAR)).translate(_DASHES).split())
    return f"{Decimal(plain.replace(',', '.')).normalize():f}" if _EXPONENT.fullmatch(plain) else plain


def _whole(text: str, lowest: int, highest: int) -> int:
    plain = plain_number(text)
    if negative := _NEGATIVE.fullmatch(plain):
        plain = f"-{negative[1] or negative[2]}"
    if not (parts := _WHOLE.fullmatch(plain)):
        raise Illegible("not_a_number", say("“{text}” is not a whole number.", text=text[:_SHOWN]))
    value = int(parts[1] + re.sub(r"\D", "", parts[2]))
    if not lowest <= value <= highest:
        raise Illegible("out_of_range", outside(value, lowest, highest))
    return value


def date_from(text: str, first: dt.date) -> dt.date | None:
    """Day first. A year or a century that is left out is the one that follows `first`."""
    if len(text) > 2 * _SHOWN:
        return None
    if serial := re.fullmatch(r"([3-6][0-9]{4})(?:[.,][0-9]+)?", text):
        return _EXCEL_EPOCH + dt.timedelta(int(serial[1]))
    with suppress(ValueError):
        match _date_parts(text):
            case [compact] if len(compact) == 8:
                return dt.date.fromisoformat(compact)
            case [year, month, day] if len(year) == 4:
                return dt.date(int(year), int(month), int(day))
            case [day, month, year] if len(year) == 4:
                return dt.date(int(year), int(month), int(day))
            case [day, month, year] if len(year) == 2:
                return dt.date(first.year + (int(year) - first.year + 50) % 100 - 50, int(month), int(day))
            case [day, month]:
                return dt.date(first.year + ((int(month), int(day)) < (first.month, first.day)), int(month), int(day))
    return None


def _date_parts(text: str) -> list[str]:
    """Numbers only: without the weekday and the time, and with a month's name as its number, after the day."""
    months, weekdays = calendar_words()
    parts = [bare_letters(part) for part in _DATE_PART.findall(_ORDINAL.sub("", _TIME.sub("", text.strip())))]
    # “mar” is a French Tuesday in front of a whole date, and an English March otherwise.
    if parts and parts[0] in weekdays and (parts[0] not in months or len(parts) > 3 or parts[-1] in months):
        del parts[0]
    if len(parts) > 1 and parts[0] in months:
        parts[:2] = parts[1], parts[0]
    if len(parts) > 1 and parts[1] in months:
        parts[1] = str(months[parts[1]])
    return parts if all(part.isdecimal() and len(part) <= 8 for part in parts) else []


@cache
def calendar_words() -> tuple[dict[str, int], set[str]]:
    months: dict[str, int] = {}
    weekdays: set[str] = set()
    for locale in LOCALES.values():
        for width in ("wide", "abbreviated"):
            weekdays |= {bare_letters(word) for word in get_day_names(width, locale=locale).values()}
            months |= {bare_letters(word): month for month, word in get_month_names(width, locale=locale).items()}
    shortened = {word[:3]: month for word, month in months.items() if not word.startswith("jui")}  # juin, juillet
    return shortened | months | {"mrz": 3}, weekdays
