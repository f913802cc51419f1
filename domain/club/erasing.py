"""Erasing a member's name, also where the club's log has it as free text."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from domain.club import events as e
from domain.club.members import find_member
from domain.club.state import Club, Member
from domain.facts import Event, TextRef, as_seen

Texts = Callable[[TextRef], str | None]
"""Gives None for a text that is erased."""

_SHORTEST_NAME = 3


class Traces(Struct, frozen=True):
    """Where a member's name stands, outside the list of members."""

    labels: list[TextRef]
    honours: list[TextRef]


def traces_of(club: Club, number: int, read: Texts) -> Traces:
    """A label names someone by all the words of a name, or by a first or last name that no other member has."""
    numbers = _numbers_of(club, number)
    names = [name for one in numbers for name in _names(club.members[one], read)]
    others = (one for one in club.members.values() if one.number not in numbers)
    shared = {word for one in others for name in _names(one, read) for word in name}
    own = {word for name in names for word in (name[0], name[-1]) if len(word) >= _SHORTEST_NAME} - shared
    labels = {token.label: set(_words(read(token.label))) for token in club.tokens.values() if token.label}
    champions = {one.name: sorted(_words(read(one.name))) for one in club.past_champions.values()}
    return Traces(
        [label for label, words in labels.items() if words & own or any(words.issuperset(name) for name in names)],
        [champion for champion, words in champions.items() if words in map(sorted, names)],
    )


def erase_member(club: Club, number: int, read: Texts, elsewhere: Sequence[TextRef] = ()) -> list[Event]:
    """`elsewhere` is what the seasons hold about them."""
    if find_member(club, number).erased:
        return []
    traces = traces_of(club, number, read)
    erased = (e.MemberErased(one) for one in _numbers_of(club, number) if not club.members[one].erased)
    return [*erased, *erase_texts(club, *traces.labels, *traces.honours, *elsewhere)]


def erase_texts(club: Club, *texts: TextRef | None) -> list[Event]:
    kept = tuple(dict.fromkeys(text.text_id for text in texts if text and text.text_id not in club.erased_texts))
    return [e.RemarksErased(kept)] if kept else []


def _numbers_of(club: Club, number: int) -> list[int]:
    """With those that were merged into it, whose names are the same person's."""
    merged = (one.number for one in club.members.values() if one.merged and one.merged.into == number)
    return [find_member(club, number).number, *(each for one in merged for each in _numbers_of(club, one))]


def _names(member: Member, read: Texts) -> list[list[str]]:
    return [words for name in (*member.names, *member.spellings) if (words := _words(read(name)))]


def _words(text: str | None) -> list[str]:
    return re.findall(r"\w+", as_seen(text or ""))
