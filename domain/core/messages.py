"""Sentences that are put into a language, and given today's names, only when someone reads them."""

from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from domain.core import cautions


class Message(Struct, frozen=True, cache_hash=True):
    """An English template with its values: numbers, dates, texts, messages, `Who`, `SeasonTitle`, `Money` or tuples.

    One that names fields, ids or cents, as a program needs it, has a `plain` wording for people.
    """

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    count: int = 1
    plain: "Message | None" = None

    def plainly(self, plain: "Message") -> "Message":
        return replace(self, plain=plain)

    def for_people(self) -> "Message":
        if self.plain:
            return self.plain.for_people()
        values = ((name, one.for_people() if isinstance(one, Message) else one) for name, one in self.values)
        return replace(self, values=tuple(values))


class Who(Struct, frozen=True):
    member: int


class PlainName(Who, frozen=True):
    """A member in a sentence that gives their number too."""


class SeasonTitle(Struct, frozen=True):
    """A season by its name, if it has one."""

    season: str


class Money(Struct, frozen=True):
    cents: int
    currency: str = "EUR"


class Caution(Struct, frozen=True):
    """A warning. Its code is listed in `cautions`, which says whether it blocks."""

    code: str
    message: Message
    line: int | None = None

    @property
    def blocks(self) -> bool:
        return cautions.blocks(self.code)

    @property
    def fingerprint(self) -> str:
        """The same for the same warning with the same values, in any language."""
        return sha256(ascii(self).encode()).hexdigest()[:16]


def say(template: str, /, **values: object) -> Message:
    return Message(template, tuple(values.items()))


def say_count(singular: str, plural: str, count: int, /, **values: object) -> Message:
    return Message(singular, (("count", count), *values.items()), plural, count)
