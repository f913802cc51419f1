"""A merge reads the same in the club, a season and a game. The two may well have one name, so it gives numbers."""

from domain.core.messages import Message, PlainName, say


def merged(member: int, into: int) -> Message:
    return say(
        "{member} ({number}) is merged into {other} ({into}).",
        member=PlainName(member),
        number=member,
        other=PlainName(into),
        into=into,
    )


def unmerged(member: int, into: int) -> Message:
    return say(
        "{member} ({number}) is no longer merged into {other} ({into}).",
        member=PlainName(member),
        number=member,
        other=PlainName(into),
        into=into,
    )
