"""The front door: signing in and out, and choosing a language."""

from dataclasses import replace

from api.languages import LOCALES
from api.pages.core.browser import LANGUAGE, TOKEN
from api.pages.core.page import HostPage, Reply, local_address
from api.pages.core.routing import AT_HOST, WITHOUT_TOKEN, Pages
from domain.core.messages import say
from domain.core.refusals import Unauthenticated
from service.core.access import host_access
from service.core.credentials import PUBLIC, Caller, bad_token
from service.core.rights import Right

at_host = Pages(AT_HOST)
handover = Pages(WITHOUT_TOKEN)


@at_host.get("/", None)
def front_door(page: HostPage) -> Reply:
    if page.caller.role == "host":
        return page.redirect("/clubs")
    if page.caller.member is not None:
        return page.redirect(f"/clubs/{page.caller.club}/me")
    return page.redirect(f"/clubs/{page.caller.club}" if page.caller.club else "/sign-in")


@at_host.get("/sign-in", None)
def ask_token(page: HostPage) -> Reply:
    return page.render("club/sign_in.html", next=local_address(page.query.optional_text("next")))


@handover.get("/welcome", None)
def welcome(page: HostPage) -> Reply:
    """Where a token's QR code leads. A card signs in at once, unless that would sign an officer out."""
    card = page.query.flag("card")
    return page.render("club/welcome.html", card=card, officer=card and Right.READ.allows(signed_in_as(page)))


@handover.post("/sign-in", None)
def sign_in(page: HostPage) -> Reply:
    token = page.form.text("token")
    if host_access(replace(page.access.request, token=token)).caller.role in ("table", "calendar"):
        raise bad_token()
    page.browser.remember(TOKEN, token)
    return page.redirect(page.form.optional_text("next") or "/")


@at_host.post("/sign-out", None)
def sign_out(page: HostPage) -> Reply:
    page.browser.forget(TOKEN)
    return page.redirect("/sign-in", say("You are signed out."))


@at_host.get("/language/{code}", None)
def choose_language(page: HostPage, code: str) -> Reply:
    if code in LOCALES:
        page.browser.remember(LANGUAGE, code)
    return page.redirect(page.query.optional_text("next") or "/")


def signed_in_as(page: HostPage) -> Caller:
    """For a page whose scope ignores the browser's token."""
    try:
        return host_access(replace(page.access.request, token=page.browser.recall(TOKEN))).caller
    except Unauthenticated:
        return PUBLIC


pages = [*handover, *at_host]
