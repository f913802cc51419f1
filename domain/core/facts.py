"""What every stream's events and commands are made of."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from datetime import datetime
from typing import Annotated, Generic, Protocol, Self, TypeVar

from msgspec import Struct

from domain.core.messages import Message, say
from domain.core.refusals import Impossible, not_filled_in

E = TypeVar("E", covariant=True)
State = TypeVar("State")

# Events declare their numbers with these, so that the feed can find whom and what an event is about.
MemberNumber = Annotated[int, "member"]
BoompjeNumber = Annotated[int, "boompje"]

MAX_NAME = 100
MAX_REMARK = 1000
MAX_EMAIL = 254

SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,59}")
# Control characters, and the marks that would turn the text after a name around.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# Unicode files these under letters and symbols, but they print as a gap.
_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")
# Code points that Unicode keeps for characters that are never shown.
_IGNORABLE = re.compile("[\u034f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")


class EventPart(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """An event, or a value inside one. Once stored it is frozen: to change it, add a version in service/topics."""


class Event(EventPart, frozen=True):
    """Something that happened."""


class Form(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a client asks for."""


class TextRef(EventPart, frozen=True):
    """Stands in an event for a name or a remark that is kept, erasably, beside the log."""

    text_id: str
    digest: str


class Recorded(Protocol[E]):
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
    def data(self) -> E: ...


Part = tuple[Hashable, ...]
"""Something that a write can rest on, by its kind and what tells it from others: `("sheet", 12)`, `("rules",)`."""


class StreamEvent(Event, Generic[State], frozen=True):
    """An event with all that there is to say about it. Each kind of stream has a subclass for its own state."""

    @abstractmethod
    def apply(self, state: State, record: Recorded[Self], /) -> None:
        """Changes a private copy of the state. It never refuses: what is in the log has happened."""

    @abstractmethod
    def changes(self, state: State, /) -> Iterable[Part]:
        """What it makes stale. `state` is as it is now, which may be many events later."""

    @abstractmethod
    def in_words(self) -> Message:
        """One sentence, for telling someone what another person did."""


def first_event(records: Sequence[Recorded[object]], expected: type[E]) -> E:
    """The event that a stream's state is made of."""
    if not isinstance(event := records[0].data, expected):
        raise TypeError(f"this stream must begin with {expected.__name__}")
    return event


def private_copy(state: State) -> State:
    """A state for a fold to change. Every mutable field is copied, so that no dry run can reach the original."""
    copied = copy(state)
    for name in state.__struct_fields__ if isinstance(state, Struct) else vars(state):
        if isinstance(value := getattr(state, name), dict | list | set):
            setattr(copied, name, value.copy())
    return copied


def clean_text(field: str, text: str, longest: int) -> str:
    """One line in NFC, trimmed, with single spaces."""
    if _UNPRINTABLE.search(text):
        raise Impossible("invalid_text", "“{field}” holds a control character. Leave it out.", field=field).plainly(
            say("This holds an invisible character. Type it again.")
        )
    cleaned = " ".join(unicodedata.normalize("NFC", _BLANK.sub(" ", _INVISIBLE.sub("", text))).split())
    if all(unicodedata.category(character)[0] in "MZ" for character in as_seen(cleaned)):
        raise Impossible("empty_text", "“{field}” cannot be empty.", field=field).plainly(not_filled_in())
    if len(cleaned) > longest:
        raise Impossible(
            "text_too_long", "“{field}” can have {longest} characters at most.", field=field, longest=longest
        ).plainly(say("This can have {longest} characters at most.", longest=longest))
    return cleaned


def as_seen(text: str) -> str:
    """The same for texts that differ only in case, or in characters that nobody can see."""
    shown = text if text.isascii() else _IGNORABLE.sub("", _BLANK.sub(" ", text))
    if not shown.isascii():
        shown = "".join(character for character in shown if unicodedata.category(character) != "Cf")
    return " ".join(shown.casefold().split())


def check_slug(slug: str) -> None:
    if not SLUG.fullmatch(slug):
        raise Impossible(
            "invalid_id",
            "An id is 1 to 60 small letters, digits, dashes or underscores, such as “de-troef”.",
            field="id",
        ).plainly(say("Use only small letters, digits and hyphens, 60 at most."))
