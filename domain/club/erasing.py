"""Erasing a member's name, also where it stands in free text."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.club import parts
from domain.club.directory import bare_letters
from domain.club.members import find_member
from domain.club.person import SHORTEST_NAME, Person, Texts
from domain.club.state import Club, ClubEvent, Member, Token
from domain.core.facts import Event, MemberNumber, Part, Recorded, TextRef, as_seen
from domain.core.messages import Message, say


class Traces(Struct, frozen=True):
    """Where a member's name stands, outside the list of members."""

    labels: list[TextRef]
    honours: list[TextRef]


def traces_of(club: Club, number: int, read: Texts) -> Traces:
    """A label names someone by all the words of a name, or by a first or last name that no other member has."""
    numbers = numbers_of(club, number)
    names = [name for one in numbers for name in _names(club.members[one], read)]
    others = (one for one in club.members.values() if one.number not in numbers)
    shared = {word for one in others for name in _names(one, read) for word in name}
    own = {word for name in names for word in (name[0], name[-1]) if len(word) >= SHORTEST_NAME} - shared
    labels = {token.label: set(_words(read(token.label))) for token in club.tokens.values() if token.label}
    champions = {one.name: sorted(_words(read(one.name))) for one in club.past_champions.values()}
    return Traces(
        [label for label, words in labels.items() if words & own or any(words.issuperset(name) for name in names)],
        [champion for champion, words in champions.items() if words in map(sorted, names)],
    )


def texts_naming(club: Club, person: Person, accounts: Collection[str], texts: Mapping[str, str]) -> Iterator[str]:
    """The ids of those that have their name, their e-mail address, or one of their `accounts`.

    The club and its members keep their names. They keep their addresses too, which a couple may share.
    """
    emails = {member: email.text_id for member, email in club.emails.items() if email}
    own = [texts[emails[one]].casefold() for one in person.numbers if emails.get(one) in texts]
    names = {club.name.text_id, *(one.names[-1].text_id for one in club.members.values()), *emails.values()}
    names.update(text for number in person.numbers for text in club.members[number].texts)
    for text_id, text in texts.items():
        if text_id not in names and (
            person.is_named_in(text)
            or any(one in bare_letters(text) for one in accounts)
            or any(one in text.casefold() for one in own)
        ):
            yield text_id


class MemberErased(ClubEvent, frozen=True):
    member: MemberNumber

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, retired=True, erased=True)
        club.erased_texts |= set(one.texts)
        club.set_email(self.member, None)
        club.end_cards(self.member)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("The name of member {number} is erased.", number=self.member)


def erase_member(club: Club, number: int, read: Texts, elsewhere: Iterable[str] = ()) -> list[Event]:
    """`elsewhere` has the ids of the other texts about them."""
    traces = traces_of(club, number, read)
    erased = (MemberErased(one) for one in numbers_of(club, number) if not club.members[one].erased)
    return [*erased, *erase_texts(club, [*(one.text_id for one in (*traces.labels, *traces.honours)), *elsewhere])]


def erase_label(club: Club, token: Token) -> list[Event]:
    return erase_texts(club, [token.label.text_id] if token.label else [])


class RemarksErased(ClubEvent, frozen=True):
    texts: tuple[str, ...]

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.erased_texts |= set(self.texts)

    def changes(self, club: Club) -> Iterable[Part]:
        return []

    def in_words(self) -> Message:
        return say("A remark is erased.")


def erase_texts(club: Club, text_ids: Iterable[str]) -> list[Event]:
    kept = tuple(dict.fromkeys(one for one in text_ids if one not in club.erased_texts))
    return [RemarksErased(kept)] if kept else []


def numbers_of(club: Club, number: int) -> list[int]:
    """With those that were merged into it, whose names are the same person's."""
    merged = (one.number for one in club.members.values() if one.merged and one.merged.into == number)
    return [find_member(club, number).number, *(each for one in merged for each in numbers_of(club, one))]


def _names(member: Member, read: Texts) -> list[list[str]]:
    return [words for name in (*member.names, *member.spellings) if (words := _words(read(name)))]


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", as_seen(text or ""))
