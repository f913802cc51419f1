"""Reads what was typed in a form or a query. The `optional_` readers give None for a field left empty."""

import datetime
import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl

import msgspec

from domain.refusals import Impossible

T = TypeVar("T")

_INTEGER = re.compile(r"[+-]?[0-9]{1,15}")
_MONEY = re.compile(r"([+-]?)(?=.*[0-9])([0-9]{0,12})(?:[.,]([0-9]{0,2}))?")
# Thousands are told from cents by a second kind of mark, so “1.250” alone stays a question.
_THOUSANDS = re.compile(
    r"[+-]?[0-9]{1,3}(?:([.,])[0-9]{3}(?:\1[0-9]{3})*(?!\1)[.,][0-9]{0,2}|([\s'’])[0-9]{3}(?:\2[0-9]{3})*(?:[.,][0-9]{0,2})?)"
)
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})")


@dataclass(frozen=True)
class Fields:
    pairs: Sequence[tuple[str, str]] = ()
    files: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def parse(cls, encoded: bytes) -> Self:
        return cls(parse_qsl(encoded.decode(errors="replace"), keep_blank_values=True))

    @property
    def typed(self) -> list[tuple[str, str]]:
        """All but the framework's own fields, whose names start with an underscore."""
        return [(name, value) for name, value in self.pairs if not name.startswith("_")]

    def fingerprint(self) -> bytes:
        """The same for the same answers, whether a browser or its script sent them."""
        texts = sorted(((name, value.splitlines()) for name, value in self.typed), key=lambda pair: pair[0])
        return msgspec.json.encode([texts, {name: sha256(file).hexdigest() for name, file in self.files.items()}])

    def __contains__(self, name: str) -> bool:
        return any(key == name for key, _ in self.pairs)

    def texts(self, name: str) -> list[str]:
        """Every value under this name, the empty ones too."""
        return [value.strip() for key, value in self.pairs if key == name]

    def optional_text(self, name: str) -> str | None:
        return next(filter(None, self.texts(name)), None)

    def text(self, name: str) -> str:
        return _given(name, self.optional_text(name))

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.text(name).splitlines() if line.strip()]

    def flag(self, name: str) -> bool:
        return self.optional_text(name) not in (None, "0", "false")

    def optional_integer(self, name: str) -> int | None:
        text = self.optional_text(name)
        return None if text is None else _integer(name, text)

    def integer(self, name: str) -> int:
        return _given(name, self.optional_integer(name))

    def integers(self, name: str) -> list[int]:
        """The ticked boxes, or the filled fields, of this name."""
        return [_integer(name, text) for text in self.texts(name) if text]

    def optional_money(self, name: str) -> int | None:
        text = self.optional_text(name)
        return None if text is None else _cents(name, text)

    def money(self, name: str) -> int:
        """“1,20” or “1.20” as 120 cents."""
        return _given(name, self.optional_money(name))

    def optional_date(self, name: str) -> datetime.date | None:
        text = self.optional_text(name)
        return None if text is None else _date(name, text)

    def date(self, name: str) -> datetime.date:
        return _given(name, self.optional_date(name))

    def time(self, name: str) -> datetime.time:
        try:
            return datetime.time.fromisoformat(self.text(name))
        except ValueError:
            raise Impossible("not_a_time", "Type the time as 14:00.", field=name) from None

    def choice(self, name: str, options: Any) -> Any:
        """One value of a Literal type or an Enum."""
        try:
            return msgspec.convert(self.optional_text(name), options, strict=False)
        except msgspec.ValidationError:
            raise Impossible("choice_needed", "Choose one of the options.", field=name) from None

    def upload(self, name: str) -> bytes:
        if not self.files.get(name):
            raise Impossible("file_needed", "Choose a file that is not empty.", field=name)
        return self.files[name]

    def chosen_or_carried_file(self) -> bytes:
        """A preview's form carries the file that it shows. One that is chosen anew takes its place."""
        with suppress(ValueError):
            if not self.files.get("file") and (carried := self.optional_text("carried")):
                return b64decode(carried)
        return self.upload("file")


def _given(name: str, value: T | None) -> T:
    if value is None:
        raise Impossible("field_empty", "This must be filled in.", field=name)
    return value


def _integer(name: str, text: str) -> int:
    plain = text.replace("−", "-")
    if not _INTEGER.fullmatch(plain):
        raise Impossible("not_a_number", "“{text}” is not a whole number.", field=name, text=text[:40])
    return int(plain)


def _cents(name: str, text: str) -> int:
    plain = text.replace("−", "-").strip("€ \N{NO-BREAK SPACE}")
    if grouped := _THOUSANDS.fullmatch(plain):
        plain = plain.replace(grouped[1] or grouped[2], "")
    parts = _MONEY.fullmatch(plain)
    if parts is None:
        raise Impossible("not_an_amount", "“{text}” is not an amount. Type it as 1,20.", field=name, text=text[:40])
    sign, whole, cents = parts.groups("")
    return int(sign + whole + cents.ljust(2, "0"))


def _date(name: str, text: str) -> datetime.date:
    try:
        if parts := _DAY_FIRST.fullmatch(text):
            return datetime.date(int(parts[3]), int(parts[2]), int(parts[1]))
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Impossible(
            "not_a_date", "“{text}” is not a date. Type it as 28/09/2026.", field=name, text=text[:40]
        ) from None
