"""The board hands out tokens, and takes them back."""

from api.pages.page import ClubPage, Reply
from api.pages.routing import IN_CLUB, Pages
from domain.club.events import ClubRole
from domain.club.settings import TokenForm
from domain.messages import say
from service import clubs
from service.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/tokens", Right.BOARD)
def list_tokens(page: ClubPage) -> Reply:
    return page.render("club/tokens.html", tokens=clubs.list_tokens(page.access).tokens)


@pages.post("/tokens", Right.BOARD)
def issue_token(page: ClubPage) -> Reply:
    wanted = TokenForm(page.form.choice("role", ClubRole), page.form.optional_text("label"))
    # No redirect, since the secret is kept nowhere that a next page could read it from.
    return page.render("club/token.html", issued=clubs.issue_token(page.access, wanted))


@pages.post("/tokens/{token}/revoke", Right.BOARD)
def revoke_token(page: ClubPage, token: str) -> Reply:
    clubs.revoke_token(page.access, token)
    return page.redirect(f"{page.base}/tokens", say("The token is revoked."))
