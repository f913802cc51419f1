"""The host's pages: its clubs, founding one, and the first page of `serve --open`."""

from api.pages.club.sign_in import signed_in_as
from api.pages.core.browser import TOKEN
from api.pages.core.page import HostPage, Reply
from api.pages.core.routing import AT_HOST, WITHOUT_TOKEN, Pages
from api.pages.core.slugs import slug_of
from api.server.origin import comes_from_this_computer
from domain.club.settings import ClubForm
from domain.club.state import CardGame, Language
from domain.core.messages import say
from service.core.credentials import same_secret
from service.core.rights import Right
from service.hosting import clubs

start = Pages(WITHOUT_TOKEN)


@start.get("/start/{key}", None)
def sign_in_at_start(page: HostPage, key: str) -> Reply:
    """Whoever starts Boompje has its database, so their browser is let in as the host, unless it is signed in."""
    settings = page.access.request.runtime.settings
    if signed_in_as(page).role != "public":
        return page.redirect("/")
    fits = settings.start_key and same_secret(key, settings.start_key)
    if fits and settings.admin_token and comes_from_this_computer(page.browser.request):
        page.browser.remember(TOKEN, settings.admin_token)
    return page.redirect("/")


at_host = Pages(AT_HOST)


@at_host.get("/clubs", Right.HOST)
def list_clubs(page: HostPage) -> Reply:
    after = page.query.optional_text("after") or ""
    listed = clubs.list_clubs(page.access, after=after)
    if not listed.clubs and not after:
        return page.redirect("/new-club")
    return page.render("hosting/clubs.html", listed=listed)


@at_host.get("/new-club", Right.HOST)
def ask_club(page: HostPage) -> Reply:
    return page.render("hosting/new_club.html")


@at_host.post("/new-club", Right.HOST)
def found_club(page: HostPage) -> Reply:
    name = page.form.text("name")
    slug = page.form.optional_text("id") or slug_of(name, "club")
    language, game = page.form.choice("language", Language), page.form.choice("plays", CardGame | None)
    club = clubs.create_club(page.access, ClubForm(slug, name, language=language, plays=game and (game,)))
    return page.redirect(f"/clubs/{club.id}/members/list", say("{club} is founded.", club=club.name))


pages = [*start, *at_host]
