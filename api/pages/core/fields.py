"""Reads what was typed in a form or a query. The `optional_` readers give None for a field left empty."""

import datetime
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self, TypeVar
from urllib.parse import parse_qsl

import msgspec

from api.imports.files.money import cents
from api.imports.files.values import Illegible
from api.pages.core import as_typed
from api.parsing import Moment, parse_moment, the_one
from domain.core.refusals import Impossible
from service.core.downloads import Spool, sha256_of

T = TypeVar("T")


@dataclass(frozen=True)
class Fields:
    pairs: Sequence[tuple[str, str]] = ()
    files: Mapping[str, Spool] = field(default_factory=dict)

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
        return msgspec.json.encode([texts, {name: sha256_of(file) for name, file in self.files.items()}])

    def __contains__(self, name: str) -> bool:
        return any(key == name for key, _ in self.pairs)

    def texts(self, name: str) -> list[str]:
        """Every value under this name, the empty ones too."""
        return [value.strip() for key, value in self.pairs if key == name]

    def each(self, name: str) -> "list[Fields]":
        """The fields that share this name, to be read one by one."""
        return [Fields([(name, text)]) for text in self.texts(name)]

    def optional_text(self, name: str) -> str | None:
        filled = list(filter(None, self.texts(name)))
        return the_one(name, filled) if filled else None

    def untrimmed(self, name: str) -> str:
        return the_one(name, [value for key, value in self.pairs if key == name] or [""])

    def text(self, name: str) -> str:
        return _given(name, self.optional_text(name))

    def flag(self, name: str) -> bool:
        return self.optional_text(name) not in (None, "0", "false")

    def optional_integer(self, name: str) -> int | None:
        return self._read(name, as_typed.integer)

    def integer(self, name: str) -> int:
        return _given(name, self.optional_integer(name))

    def integers(self, name: str) -> list[int]:
        """The ticked boxes, or the filled fields, of this name."""
        return [number for one in self.each(name) if (number := one.optional_integer(name)) is not None]

    def optional_dames(self, name: str) -> int | None:
        return self._read(name, as_typed.dames)

    def dames(self, name: str) -> int:
        return _given(name, self.optional_dames(name))

    def points(self, name: str) -> Fraction:
        return _given(name, self._read(name, as_typed.points))

    def optional_money(self, name: str) -> int | None:
        return self._read(name, cents)

    def money(self, name: str) -> int:
        """“1,20” or “1.20” as 120 cents."""
        return _given(name, self.optional_money(name))

    def optional_date(self, name: str) -> datetime.date | None:
        return self._read(name, as_typed.date)

    def date(self, name: str) -> datetime.date:
        return _given(name, self.optional_date(name))

    def optional_moment(self, name: str) -> Moment | None:
        text = self.optional_text(name)
        try:
            return None if text is None else parse_moment(text)
        except ValueError:
            raise Impossible(
                "unknown_position", "Give a position, or a time such as 2026-10-26T18:00:00Z.", field=name
            ) from None

    def time(self, name: str) -> datetime.time:
        return _given(name, self._read(name, as_typed.time))

    def choice(self, name: str, options: Any) -> Any:
        """One value of a Literal type or an Enum."""
        try:
            return msgspec.convert(self.optional_text(name), options, strict=False)
        except msgspec.ValidationError:
            raise Impossible("choice_needed", "Choose one of the options.", field=name) from None

    def upload(self, name: str) -> bytes:
        return bytes(self.large_upload(name))

    def large_upload(self, name: str) -> Spool:
        if not self.files.get(name):
            raise Impossible("file_needed", "Choose a file that is not empty.", field=name)
        return self.files[name]

    def chosen_or_carried_file(self) -> bytes:
        """A preview's form carries the file that it shows. One that is chosen anew takes its place."""
        with suppress(ValueError):
            if not self.files.get("file") and (carried := self.optional_text("carried")):
                return b64decode(carried)
        return self.upload("file")

    def _read(self, name: str, reader: Callable[[str], T]) -> T | None:
        text = self.optional_text(name)
        try:
            return None if text is None else reader(text)
        except Illegible as illegible:
            raise Impossible(illegible.code, "{value}", field=name, value=illegible.message, text=text) from None


def _given(name: str, value: T | None) -> T:
    if value is None:
        raise Impossible("field_empty", "This must be filled in.", field=name)
    return value
