"""A club's home and its settings."""

from api.pages.page import ClubPage, Reply
from api.pages.routing import IN_CLUB, Pages
from domain.club.events import Language
from domain.club.settings import ClubChangeForm
from domain.messages import say
from service import clubs
from service.rights import Right

pages = Pages(IN_CLUB)


@pages.get("", Right.RESULTS)
def home(page: ClubPage) -> Reply:
    club = page.access.state
    playing = sum(not (member.retired or member.guest) for member in club.members.values())
    return page.render("club/home.html", seasons=club.stream_ids("seasons")[::-1], playing=playing)


@pages.get("/settings", Right.BOARD)
def show_settings(page: ClubPage) -> Reply:
    return page.render("club/settings.html")


@pages.post("/settings", Right.BOARD)
def change_settings(page: ClubPage) -> Reply:
    form = page.form
    changes = ClubChangeForm(
        form.text("name"), form.text("time_zone"), form.choice("language", Language), form.flag("public")
    )
    clubs.change_club(page.access, changes)
    return page.redirect(f"{page.base}/settings", say("The settings are saved."))
