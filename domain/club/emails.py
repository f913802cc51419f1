"""Members' e-mail addresses. Only the latest is kept: a new one erases the one before."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from domain.club import parts
from domain.club.context import Context
from domain.club.state import Club, ClubEvent, remaining
from domain.core.facts import MAX_EMAIL, Event, MemberNumber, Part, Recorded, TextRef, clean_text
from domain.core.messages import Message, Who, say
from domain.core.refusals import Impossible

# Without “?”, since a header would take “=?…?=” for an encoded word.
_ATOM, _LABEL = r"[\w!#$%&'*+/=^`{|}~-]+", "[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@({_LABEL}\.)+(?=[a-z].){_LABEL}", re.ASCII | re.IGNORECASE)


def for_smtp(address: str) -> str | None:
    """With its domain in ASCII. None if it is not one plain address."""
    mailbox, _, domain = address.rpartition("@")
    with suppress(UnicodeError):
        plain = f"{mailbox}@{domain.encode('idna').decode()}"
        # Python's codec spells “ß” as “ss”, which is somebody else's domain.
        if len(plain) <= MAX_EMAIL and _ADDRESS.fullmatch(plain) and "ß" not in domain:
            return plain
    return None


class EmailChanged(ClubEvent, frozen=True):
    member: MemberNumber
    email: TextRef | None

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        # Who wants no more mail has no address left under a number that was merged into theirs either.
        merged = [] if self.email else [one for one in club.emails if remaining(club.members, one) == self.member]
        for one in {self.member, *merged}:
            club.set_email(one, self.email)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.member(self.member)]

    def in_words(self) -> Message:
        if self.email:
            return say("{member} gets a new e-mail address.", member=Who(self.member))
        return say("The e-mail address of {member} is erased.", member=Who(self.member))


def emails_of(club: Club) -> dict[int, TextRef]:
    """By member. One who never had an address takes that of a number that was merged into theirs, while it is."""
    merged = {remaining(club.members, one): email for one, email in club.emails.items() if email}
    own = {one: email for one, email in club.emails.items() if not club.members[one].merged}
    return {one: email for one, email in (merged | own).items() if email}


def change_email(context: Context, member: int, before: str | None, typed: str | None) -> list[Event]:
    email = clean_text("email", typed, MAX_EMAIL) if typed and typed.strip() else None
    if email and not for_smtp(email):
        raise Impossible("invalid_email", "Give one e-mail address, such as an@example.org.", field="email")
    return [] if email == before else [EmailChanged(member, context.keep(email) if email else None)]
