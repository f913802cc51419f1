"""The host's pages: its clubs, and founding one."""

from api.pages.page import HostPage, Reply
from api.pages.routing import AT_HOST, Pages
from api.pages.slugs import slug_of
from domain.club.events import Language
from domain.club.settings import ClubForm
from domain.messages import say
from service import host
from service.rights import Right

pages = Pages(AT_HOST)


@pages.get("/clubs", Right.HOST)
def list_clubs(page: HostPage) -> Reply:
    after = page.query.optional_text("after") or ""
    listed = host.list_clubs(page.access, after=after)
    if not listed.clubs and not after:
        return page.redirect("/new-club")
    return page.render("host/clubs.html", listed=listed)


@pages.get("/new-club", Right.HOST)
def ask_club(page: HostPage) -> Reply:
    return page.render("host/new_club.html")


@pages.post("/new-club", Right.HOST)
def found_club(page: HostPage) -> Reply:
    name = page.form.text("name")
    slug = page.form.optional_text("id") or slug_of(name, "club")
    club = host.create_club(page.access, ClubForm(slug, name, language=page.form.choice("language", Language)))
    return page.redirect(f"/clubs/{club.id}/members/list", say("{club} is founded.", club=club.name))
