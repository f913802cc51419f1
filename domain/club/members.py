"""Adding members and guests, and changing them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Annotated, Literal, Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from domain.club import parts
from domain.club.context import Context
from domain.club.directory import NearNames, could_be_near
from domain.club.emails import change_email
from domain.club.state import Club, ClubEvent, Member
from domain.core.facts import MAX_NAME, Event, Form, MemberNumber, Part, Recorded, TextRef, as_seen, clean_text
from domain.core.fields import about, check_within, within
from domain.core.glossary import Email, Guest, Namesake, NewName, Retired
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict, NotFound

MAX_MEMBERS = 10_000
MAX_NUMBER = 999_999_999

Names = Mapping[int, str]
Settlement = Literal["keep", "paid", "waived"]


class GuestForm(Form, frozen=True):
    """`namesake` says that a second person of this name is meant."""

    name: NewName
    namesake: Namesake = False


_NUMBER = within(1, MAX_NUMBER)


def find_member(club: Club, number: int) -> Member:
    if number not in club.members:
        raise NotFound("not_found", "The club has no member {number}.", number=number)
    return club.members[number]


def free_numbers(taken: Collection[int]) -> Iterator[int]:
    """Those after the highest, and when they run out, those that were passed over."""
    highest = max(taken, default=0)
    return chain(range(highest + 1, MAX_NUMBER + 1), (number for number in range(1, highest) if number not in taken))


class MemberForm(Form, frozen=True):
    """`namesake` says that a second member of this name is meant."""

    name: NewName
    number: Annotated[int | None, about("Left out: the next free one."), _NUMBER] = None
    guest: Guest = False
    namesake: Namesake = False
    email: Email = None


class MemberAdded(ClubEvent, frozen=True):
    member: MemberNumber
    name: TextRef
    guest: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.members[self.member] = Member(self.member, (self.name,), self.guest)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("{member} is added.", member=Who(self.member))


def add_member(club: Club, context: Context, names: Names, form: MemberForm) -> list[Event]:
    _check_room(club, 1)
    number = next(free_numbers(club.members)) if form.number is None else form.number
    check_within("number", number, _NUMBER)
    if number in club.members:
        raise Conflict("number_taken", "Number {number} is taken. Choose another.", field="number", number=number)
    added = MemberAdded(number, _own_name(context, names, number, form.name, form.namesake), form.guest)
    return [added, *change_email(context, number, None, form.email)]


def add_members(club: Club, context: Context, names: Names, typed: Sequence[str]) -> list[Event]:
    """A list of names, numbered in its order. Namesakes must be added one by one."""
    _check_room(club, len(typed))
    taken = set(map(as_seen, names.values()))
    cleaned, repeated = [clean_text("names", name, MAX_NAME) for name in typed], []
    for name in cleaned:
        if as_seen(name) in taken:
            repeated.append(name)
        taken.add(as_seen(name))
    if repeated:
        raise Conflict(
            "name_taken",
            "Nobody was added, since the club or this list has these names already: {names}. "
            "Take them out, and add any namesake separately.",
            field="names",
            names=tuple(repeated),
        )
    _warn_of_near_names(context, names, cleaned)
    numbers = free_numbers(club.members)
    return [MemberAdded(next(numbers), context.keep(name), False) for name in cleaned]


class MemberChangeForm(Form, frozen=True):
    """What is left out stays as it is. With `in_running_seasons`, a change of `guest` also corrects those.

    `balance` says what happens with the debt or credit of someone who is retired: it stays, is settled in cash now,
    or is dropped. An `email` that is empty or null erases the address.
    """

    name: NewName | None = None
    guest: Guest | None = None
    retired: Retired | None = None
    namesake: Namesake = False
    in_running_seasons: Annotated[bool, about("Whether a change of `guest` also corrects the running seasons.")] = False
    balance: Annotated[Settlement | None, about("What happens with the debt or credit of someone who is retired.")] = (
        None
    )
    email: Email | UnsetType = UNSET


class MemberRenamed(ClubEvent, frozen=True):
    member: MemberNumber
    name: TextRef

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, names=(*one.names, self.name))

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member)]

    def in_words(self) -> Message:
        return say("Member {number} gets another name.", number=self.member)


class MemberStatusChanged(ClubEvent, frozen=True):
    member: MemberNumber
    guest: bool
    retired: bool

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.members[self.member] = replace(club.members[self.member], guest=self.guest, retired=self.retired)
        if self.retired:
            club.end_cards(self.member)

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.member(self.member)]

    def in_words(self) -> Message:
        if self.retired:
            return say("{member} leaves the club.", member=Who(self.member))
        if self.guest:
            return say("{member} is now a guest.", member=Who(self.member))
        return say("{member} is now a member.", member=Who(self.member))


def change_member(
    club: Club, context: Context, names: Names, number: int, form: MemberChangeForm, email: str | None = None
) -> list[Event]:
    """`email` is the address that they have now."""
    member = find_member(club, number)
    member.check_not_merged()
    if member.erased:
        raise Conflict("member_erased", "Member {number} was erased and cannot be changed.", number=number)
    events: list[Event] = []
    if form.name is not None and form.name != names.get(number):
        events.append(MemberRenamed(number, _own_name(context, names, number, form.name, form.namesake)))
    guest = member.guest if form.guest is None else form.guest
    retired = member.retired if form.retired is None else form.retired
    if (guest, retired) != (member.guest, member.retired):
        events.append(MemberStatusChanged(number, guest, retired))
    if form.email is not UNSET:
        events += change_email(context, number, email, form.email)
    return events


def very_like(name: str, other: str) -> Message:
    return say("“{name}” is very like “{other}”. Check that they are two people.", name=name, other=other)


def _check_room(club: Club, newcomers: int) -> None:
    if len(club.members) + newcomers > MAX_MEMBERS:
        raise Conflict("too_many_members", "A club can have {most} members.", most=MAX_MEMBERS)


def _own_name(context: Context, names: Names, number: int, typed: str, namesake: bool) -> TextRef:
    name = clean_text("name", typed, MAX_NAME)
    seen = as_seen(name)
    others = {} if namesake else {one: theirs for one, theirs in names.items() if one != number}
    for other, other_name in others.items():
        if as_seen(other_name) == seen:
            raise Conflict(
                "name_taken",
                "Member {number} has this name already. If this is someone else, say that they are a namesake.",
                field="name",
                number=other,
            )
    _warn_of_near_names(context, others, [name])
    return context.keep(name)


def _warn_of_near_names(context: Context, names: Names, new: Sequence[str]) -> None:
    """Each new name is held against the members', and against the new ones before it."""
    # Indexing a name costs far more than this first look, which is worth it for one new name in a large club.
    known = [name for name in names.values() if len(new) > 1 or (new and could_be_near(name, new[0]))]
    listed, near = [*known, *new], NearNames()
    for index, name in enumerate(listed):
        if index >= len(known) and (matches := near.matches(name)):
            context.warn("near_match", very_like(name, listed[matches[0]]))
        near.add(index, name)
