"""Two numbers that turn out to be one person. The seasons and games follow in the same transaction."""

from typing import Annotated

from domain.club import events as e
from domain.club.members import find_member
from domain.club.state import Club
from domain.context import Context
from domain.core.facts import Form
from domain.core.fields import about
from domain.core.glossary import Reason
from domain.core.messages import Who, say
from domain.core.refusals import Conflict, Impossible


class MergeForm(Form, frozen=True):
    """`into` is the member that remains."""

    into: Annotated[int, about("The member who remains.")]
    reason: Reason


class UnmergeForm(Form, frozen=True):
    reason: Reason


def merge_members(club: Club, context: Context, number: int, form: MergeForm) -> list[e.MembersMerged]:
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
    return [e.MembersMerged(club.merges_made + 1, number, into.number, context.remark(form.reason))]


def unmerge_member(club: Club, context: Context, number: int, form: UnmergeForm) -> list[e.MergeUndone]:
    merged = find_member(club, number).merged
    if merged is None:
        raise Conflict("not_merged", "Member {number} is not merged with anyone.", number=number)
    if club.members[merged.into].merged:
        raise Conflict(
            "merged_onward", "Member {number} was merged in turn. Undo that merge first.", number=merged.into
        )
    return [e.MergeUndone(merged.merge, number, merged.into, context.remark(form.reason))]
