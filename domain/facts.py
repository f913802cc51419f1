"""What every stream's events and commands are made of."""

import re
import unicodedata
from datetime import datetime
from typing import Any, Protocol

from msgspec import Struct

from domain.refusals import Impossible

MAX_NAME = 100
MAX_REMARK = 1000

_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")
# Control characters, and the marks that would turn the text after a name around.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")


class Event(Struct, frozen=True, gc=False):
    """Something that happened. Its fields are stored for good: add a topic rather than change one."""


class Form(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a client asks for."""


class TextRef(Struct, frozen=True, gc=False):
    """Stands in an event for a name or a remark that is kept, erasably, beside the log."""

    text_id: str
    digest: str


class Recorded(Protocol):
    """An event in its envelope."""

    @property
    def hash(self) -> str: ...
    @property
    def position(self) -> int: ...
    @property
    def last(self) -> int: ...
    @property
    def recorded_at(self) -> datetime: ...
    @property
    def actor(self) -> str: ...
    @property
    def data(self) -> Any: ...


def clean_text(field: str, text: str, longest: int) -> str:
    """One line in NFC, trimmed, with single spaces."""
    if _UNPRINTABLE.search(text):
        raise Impossible("invalid_text", "“{field}” holds a control character. Leave it out.", field=field)
    cleaned = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if not cleaned:
        raise Impossible("empty_text", "“{field}” cannot be empty.", field=field)
    if len(cleaned) > longest:
        raise Impossible(
            "text_too_long", "“{field}” can have {longest} characters at most.", field=field, longest=longest
        )
    return cleaned


def check_slug(slug: str) -> None:
    if not _SLUG.fullmatch(slug):
        raise Impossible(
            "invalid_id",
            "An id is 1 to 60 small letters, digits, dashes or underscores, such as “de-troef”.",
            field="id",
        )
