"""A member takes their data along, and a club is closed, opened again or deleted."""

from api.pages.core.page import ClubPage, Reply
from api.pages.core.rendering import render
from api.pages.core.routing import IN_CLUB, Pages
from domain.core.glossary import ReasonForm
from domain.core.messages import say
from service.club import closing
from service.club.member_data import get_member_data
from service.core.downloads import Download
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/members/{member}/data", Right.PERSONAL, heavy=True)
def download_member_data(page: ClubPage, member: int) -> Reply:
    values = {"data": get_member_data(page.access, member), "today": page.access.today()}
    file = render(page, "club/member_data.html", values).encode()
    return page.download(Download(file, "text/html", f"{page.params['club']}-member-{member}.html"))


@pages.post("/close", Right.BOARD)
def close_club(page: ClubPage) -> Reply:
    closing.close_club(page.access, ReasonForm(page.form.text("reason")))
    return page.redirect(f"{page.base}/backups", say("Now download the club's file."))


@pages.post("/reopen", Right.BOARD)
def reopen_club(page: ClubPage) -> Reply:
    closing.reopen_club(page.access, ReasonForm(page.form.text("reason")))
    return page.redirect(page.base, say("The club is open again."))


@pages.post("/delete", Right.HOST)
def delete_club(page: ClubPage) -> Reply:
    page.ask(say("{club} will be deleted for good, with all its names and tokens.", club=page.club and page.club.name))
    closing.delete_club(page.access)
    return page.redirect("/clubs", say("The club is deleted."))
