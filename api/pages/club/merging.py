"""Merging two members, and undoing that: the form, then before and after, and only then the change itself."""

from collections.abc import Callable

from api.pages.core.page import ClubPage, Reply
from api.pages.core.people import by_name
from api.pages.core.routing import IN_CLUB, Pages
from domain.club.naming import numbered
from domain.core.messages import Message, Who, say
from domain.merging.club import MergeForm, UnmergeForm
from projections.merging import MergeEffect
from service import merging
from service.club import members
from service.core.access import ClubAccess
from service.core.rights import Right
from service.roster import get_roster

pages = Pages(IN_CLUB)


@pages.get("/members/{member}/merge", Right.BOARD)
def ask_merge(page: ClubPage, member: int) -> Reply:
    shown, roster = members.get_member(page.access, member), get_roster(page.access)
    if shown.erased or shown.merged_into:
        return page.redirect(f"{page.base}/members/{member}")
    alike = merging.lookalikes(page.access, member)
    others = by_name(page, set(roster.everyone) - roster.erased)
    options = [(number, numbered(name, number)) for number, name in others if number != member]
    return page.render("club/merge.html", member=shown, others=options, likely=alike[0] if len(alike) == 1 else None)


@pages.post("/members/{member}/merge", Right.BOARD)
def merge_member(page: ClubPage, member: int) -> Reply:
    form = MergeForm(page.form.integer("into"), page.form.text("reason"))
    done = say("{member} is merged into {other}.", member=Who(member), other=Who(form.into))
    return _show_or_store(page, member, lambda access: merging.merge_member(access, member, form), done)


@pages.post("/members/{member}/unmerge", Right.BOARD)
def unmerge_member(page: ClubPage, member: int) -> Reply:
    form = UnmergeForm(page.form.text("reason"))
    return _show_or_store(
        page, member, lambda access: merging.unmerge_member(access, member, form), say("The merge is undone.")
    )


def _show_or_store(page: ClubPage, member: int, command: Callable[[ClubAccess], MergeEffect], done: Message) -> Reply:
    if page.form.flag("confirmed"):
        command(page.access)
        return page.redirect(f"{page.base}/members", done)
    effect, merged_into = command(page.preview), members.get_member(page.access, member).merged_into
    into = merged_into or effect.number
    return page.render("club/merge_effect.html", effect=effect, member=member, into=into, undoing=bool(merged_into))
