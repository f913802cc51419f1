"""Two numbers that turn out to be one person. The seasons and games follow in the same transaction."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec.structs import replace

from domain.club import parts
from domain.club.context import Context
from domain.club.members import find_member
from domain.club.state import Club, ClubEvent, Merged
from domain.core.facts import Form, MemberNumber, Part, Recorded, TextRef
from domain.core.fields import about
from domain.core.glossary import Reason
from domain.core.messages import Message, PlainName, Who, say
from domain.core.refusals import Conflict, Impossible


class MergeChange(ClubEvent, frozen=True):
    """`merge` counts the club's merges. The seasons and games that follow one name it by that number."""

    merge: int
    member: MemberNumber
    into: MemberNumber
    reason: TextRef

    def changes(self, club: Club) -> Iterable[Part]:
        return [parts.MEMBER_LIST, parts.member(self.member), parts.member(self.into)]


class MembersMerged(MergeChange, frozen=True):
    """They are one person, who goes on as `into`."""

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(one, retired=True, merged=Merged(self.merge, self.into, one.retired))
        club.merges_made = self.merge
        club.end_cards(self.member)

    def in_words(self) -> Message:
        return merged_in_words(self.member, self.into)


class MergeForm(Form, frozen=True):
    """`into` is the member that remains."""

    into: Annotated[int, about("The member who remains.")]
    reason: Reason


def merge_members(club: Club, context: Context, number: int, form: MergeForm) -> list[MembersMerged]:
    member, into = find_member(club, number), context.member(form.into, "into")
    if member is into:
        raise Impossible("same_member", "Choose another member: this is the same one.", field="into")
    member.check_not_merged()
    for one, field in ((member, None), (into, "into")):
        if one.erased:
            raise Conflict(
                "member_erased", "Member {number} was erased and cannot be changed.", field=field, number=one.number
            )
    if into.retired and not member.retired:
        context.warn("member_retired", say("{member} has left the club.", member=Who(into.number)))
    if into.guest and not member.guest:
        context.warn("remains_guest", say("{member} is a guest, not a member.", member=Who(into.number)))
    return [MembersMerged(club.merges_made + 1, number, into.number, context.remark(form.reason))]


class MergeUndone(MergeChange, frozen=True):
    def apply(self, club: Club, record: Recorded[Self]) -> None:
        one = club.members[self.member]
        club.members[self.member] = replace(
            one,
            retired=one.erased or bool(one.merged and one.merged.was_retired),
            merged=None,
            was_merged_into=(*one.was_merged_into, one.merged.into) if one.merged else one.was_merged_into,
        )

    def in_words(self) -> Message:
        return unmerged_in_words(self.member, self.into)


class UnmergeForm(Form, frozen=True):
    reason: Reason


def undo_merge(club: Club, context: Context, number: int, form: UnmergeForm) -> list[MergeUndone]:
    merged = find_member(club, number).merged
    if merged is None:
        raise Conflict("not_merged", "Member {number} is not merged with anyone.", number=number)
    if club.members[merged.into].merged:
        raise Conflict(
            "merged_onward", "Member {number} was merged in turn. Undo that merge first.", number=merged.into
        )
    return [MergeUndone(merged.merge, number, merged.into, context.remark(form.reason))]


def merged_in_words(member: int, into: int) -> Message:
    """The same in the club, a season and a game. The two may well have one name, so it gives numbers."""
    return say(
        "{member} ({number}) is merged into {other} ({into}).",
        member=PlainName(member),
        number=member,
        other=PlainName(into),
        into=into,
    )


def unmerged_in_words(member: int, into: int) -> Message:
    return say(
        "{member} ({number}) is no longer merged into {other} ({into}).",
        member=PlainName(member),
        number=member,
        other=PlainName(into),
        into=into,
    )
