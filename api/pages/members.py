"""The list of members and guests, and the board's changes to it."""

from api.pages.page import ClubPage, Reply
from api.pages.routing import IN_CLUB, Pages
from domain.club.members import MemberChangeForm, MemberForm
from domain.messages import say, say_count
from domain.refusals import Impossible
from projections.localizer import name_order
from service import clubs
from service.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/members", Right.READ)
def list_members(page: ClubPage) -> Reply:
    members = sorted(clubs.list_members(page.access).members, key=lambda member: name_order(member.name or ""))
    return page.render("club/members.html", members=members)


@pages.post("/members", Right.BOARD)
def add_member(page: ClubPage) -> Reply:
    form = page.form
    new = MemberForm(form.text("name"), form.optional_integer("number"), form.flag("guest"), form.flag("namesake"))
    member = clubs.add_member(page.access, new)
    notice = say("{name} is added, with number {number}.", name=member.name, number=member.number)
    return page.redirect(f"{page.base}/members", notice)


@pages.get("/members/list", Right.BOARD)
def ask_names(page: ClubPage) -> Reply:
    return page.render("club/names.html")


@pages.post("/members/list", Right.BOARD)
def add_names(page: ClubPage) -> Reply:
    names = page.form.lines("names")
    clubs.add_members(page.access, names)
    onward = "members" if page.access.state.stream_ids("seasons") else "new-season"
    notice = say_count("{count} member is added.", "{count} members are added.", len(names))
    return page.redirect(f"{page.base}/{onward}", notice)


@pages.get("/members/{member}", Right.BOARD)
def show_member(page: ClubPage, member: int) -> Reply:
    return page.render("club/member.html", member=clubs.get_member(page.access, member))


@pages.post("/members/{member}", Right.BOARD)
def change_member(page: ClubPage, member: int) -> Reply:
    form = page.form
    changes = MemberChangeForm(form.text("name"), form.flag("guest"), form.flag("retired"), form.flag("namesake"))
    changed = clubs.change_member(page.access, member, changes)
    return page.redirect(f"{page.base}/members", say("The changes to {name} are saved.", name=changed.name))


@pages.get("/members/{member}/erase", Right.BOARD)
def confirm_erasure(page: ClubPage, member: int) -> Reply:
    return page.render("club/erase_member.html", member=clubs.get_member(page.access, member))


@pages.post("/members/{member}/erase", Right.BOARD)
def erase_member(page: ClubPage, member: int) -> Reply:
    if not page.form.flag("sure"):
        raise Impossible("not_confirmed", "Tick the box to confirm.", field="sure")
    clubs.erase_member(page.access, member)
    return page.redirect(f"{page.base}/members", say("The name of member {number} is erased.", number=member))
