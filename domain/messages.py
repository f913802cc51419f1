"""Sentences that are put into a language, and given today's names, only when someone reads them."""

from msgspec import Struct


class Message(Struct, frozen=True, cache_hash=True):
    """An English template with its values: numbers, dates, texts, messages, `Who`, `Money` or tuples."""

    template: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str | None = None
    count: int = 1


class Who(Struct, frozen=True):
    member: int


class Money(Struct, frozen=True):
    cents: int
    currency: str = "EUR"


class Caution(Struct, frozen=True):
    """Something irregular that was accepted, and stays on show."""

    code: str
    message: Message
    line: int | None = None


def say(template: str, /, **values: object) -> Message:
    return Message(template, tuple(values.items()))


def say_count(singular: str, plural: str, count: int, /, **values: object) -> Message:
    return Message(singular, (("count", count), *values.items()), plural, count)
