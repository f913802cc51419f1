"""The list of members and guests, and the board's changes to it."""

from msgspec import UNSET

from api.exports.downloads import export_members
from api.imports.members import read_pasted
from api.pages.club.home import first_start
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from domain.club.members import GuestForm, MemberChangeForm, MemberForm, Settlement
from domain.club.state import Club
from domain.core.messages import Message, SeasonTitle, Who, say, say_count
from domain.core.refusals import Flaw, Flawed, Impossible
from domain.core.uploads import Choices, Upload, placed
from domain.imports.members import MemberRow
from domain.kas.leaving import open_balance
from projections.core.localizer import name_order
from service import erasing, imports, roster
from service.club import members
from service.core.access import Access
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/members", Right.READ)
def list_members(page: ClubPage) -> Reply:
    listed = sorted(members.list_members(page.access).members, key=lambda member: name_order(member.name or ""))
    merged = {one.number: one.merged_into for one in listed if one.merged_into}
    return page.render("club/members.html", members=listed, merged=merged)


@pages.post("/members", Right.BOARD)
def add_member(page: ClubPage) -> Reply:
    form = page.form
    new = MemberForm(
        form.text("name"),
        form.optional_integer("number"),
        form.flag("guest"),
        form.flag("namesake"),
        form.optional_text("email"),
    )
    member = members.add_member(page.access, new)
    notice = say("{name} is added, with number {number}.", name=member.name, number=member.number)
    return page.redirect(f"{page.base}/members", notice)


@pages.post("/guests", Right.SCORE)
def add_guest(page: ClubPage) -> Reply:
    """From any page that seats players, and back to it."""
    guest = members.add_guest(page.access, GuestForm(page.form.text("name"), page.form.flag("namesake")))
    return page.redirect(
        f"{page.path}?guest={guest.number}", say("{name} is added as a guest. Now give them a seat.", name=guest.name)
    )


@pages.get("/members.csv", Right.READ)
def download_csv(page: ClubPage) -> Reply:
    return page.download(export_members(page.access, "csv", locale=page.localizer.language.locale))


@pages.get("/members.xlsx", Right.READ)
def download_xlsx(page: ClubPage) -> Reply:
    return page.download(export_members(page.access, "xlsx", locale=page.localizer.language.locale))


@pages.get("/members/list", Right.BOARD)
def ask_names(page: ClubPage) -> Reply:
    return page.render(
        "club/names.html",
        first_start=first_start(page),
        any_members=bool(roster.get_roster(page.access).everyone),
    )


@pages.post("/members/list", Right.BOARD)
def add_names(page: ClubPage) -> Reply:
    # Not trimmed, since an empty first cell keeps the headings above their columns.
    upload = read_pasted(page.form.untrimmed("names"))
    if not page.form.flag("confirmed"):
        added = _add_pasted(page, page.preview, upload)
        return page.render("club/names_preview.html", rows=upload.rows, added=added)
    added = _add_pasted(page, page.access, upload)
    notice = say_count("{count} member is added.", "{count} members are added.", added)
    return page.redirect(first_start(page) or f"{page.base}/members", notice)


@pages.get("/members/{member}", Right.BOARD)
def show_member(page: ClubPage, member: int) -> Reply:
    shown = members.get_member(page.access, member)
    return page.render(
        "club/member.html",
        member=shown,
        at_odds=members.seasons_otherwise(page.access, member, shown.guest),
        would_follow=members.seasons_otherwise(page.access, member, not shown.guest),
    )


@pages.post("/members/{member}", Right.BOARD)
def change_member(page: ClubPage, member: int) -> Reply:
    form = page.form
    guest, follow = form.flag("guest"), not form.flag("later_seasons_only")
    before, balance = members.get_member(page.access, member), form.choice("balance", Settlement | None)
    if form.flag("retired") and not before.retired and (owed := members.owed_by(page.access, member)):
        # What is booked must be what was shown, so an amount that changed since is asked about again.
        shown = str(owed)
        if balance is None or form.optional_text("shown") != shown:
            return page.render("club/leaving.html", member=member, balance=open_balance(member, owed), shown=shown)
    if follow and guest != before.guest:
        for season in members.seasons_otherwise(page.access, member, guest):
            page.ask(_effect_on_ranking(member, season, guest))
    email = form.optional_text("email") if "email" in form else UNSET
    changes = MemberChangeForm(
        form.text("name"), guest, form.flag("retired"), form.flag("namesake"), follow, balance, email
    )
    changed = members.change_member(page.access, member, changes)
    return page.redirect(f"{page.base}/members", say("The changes to {name} are saved.", name=changed.name))


@pages.get("/members/{member}/erase", Right.BOARD)
def confirm_erasure(page: ClubPage, member: int) -> Reply:
    shown, traces = members.get_member(page.access, member), erasing.traces_of_member(page.access, member)
    labels = [page.localizer.club_text(label) for label in traces.labels]
    remarks, past_champion = erasing.remarks_about_member(page.access, member), bool(traces.honours)
    return page.render(
        "club/erase_member.html", member=shown, labels=labels, past_champion=past_champion, remarks=remarks
    )


@pages.post("/members/{member}/erase", Right.BOARD)
def erase_member(page: ClubPage, member: int) -> Reply:
    if not page.form.flag("sure"):
        raise Impossible("not_confirmed", "Tick the box to confirm.", field="sure")
    members.erase_member(page.access, member)
    return page.redirect(f"{page.base}/members", say("The name of member {number} is erased.", number=member))


def _add_pasted(page: ClubPage, access: Access[Club], upload: Upload[MemberRow]) -> int:
    """Gives how many are new. A list with more than names is an import, which leaves known members as they are."""
    if upload.flaws:
        raise _refusal(upload.flaws[0])
    if not upload.rows:
        raise Impossible("field_empty", "This must be filled in.", field="names")
    if not any(row.number or row.guest or row.email for row in upload.rows):
        for caution in upload.cautions:
            page.ask(caution.message)
        members.add_members(access, [row.name for row in upload.rows])
        return len(upload.rows)
    try:
        return imports.take_members(access, upload, Choices()).added
    except Flawed as refusal:
        raise _refusal(refusal.flaws[0]) from None


def _effect_on_ranking(member: int, season: str, guest: bool) -> Message:
    if guest:
        return say(
            "{member} will leave the standings of season {season}.", member=Who(member), season=SeasonTitle(season)
        )
    return say(
        "{member} will be ranked in season {season}, with the boompjes played as a guest.",
        member=Who(member),
        season=SeasonTitle(season),
    )


def _refusal(flaw: Flaw) -> Impossible:
    return Impossible(flaw.code, "Nobody was added. {cause}", field="names", cause=placed(flaw))
