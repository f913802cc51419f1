"""The board hands out tokens, and takes them back."""

from api.pages.core.browser import TOKEN
from api.pages.core.page import ClubPage, Reply
from api.pages.core.routing import IN_CLUB, Pages
from api.server.origin import qr_image
from domain.club.state import ClubRole
from domain.club.tokens import TokenForm
from domain.core.messages import say
from projections.club.views import IssuedToken
from service.club import tokens
from service.core.rights import Right

pages = Pages(IN_CLUB)


@pages.get("/tokens", Right.BOARD)
def list_tokens(page: ClubPage) -> Reply:
    listed = [one for one in tokens.list_tokens(page.access).tokens if one.member is None]
    return page.render("club/tokens.html", tokens=listed)


@pages.post("/tokens", Right.BOARD)
def issue_token(page: ClubPage) -> Reply:
    wanted = TokenForm(page.form.choice("role", ClubRole), page.form.optional_text("label"))
    issued = tokens.issue_token(page.access, wanted)
    # No redirect, since the secret is kept nowhere that a next page could read it from.
    return page.render("club/token.html", issued=issued, code=welcome_code(page, issued))


@pages.post("/tokens/{token}/revoke", Right.BOARD)
def revoke_token(page: ClubPage, token: str) -> Reply:
    page.ask(say("The token of {holder} will stop for good, on every device.", holder=_holder(page, token)))
    tokens.revoke_token(page.access, token)
    if tokens.is_own_token(page.access, token):
        page.browser.forget(TOKEN)
        return page.redirect("/sign-in", say("The token is revoked."))
    return page.redirect(f"{page.base}/tokens", say("The token is revoked."))


@pages.post("/tokens/{token}/erase", Right.BOARD)
def erase_label(page: ClubPage, token: str) -> Reply:
    page.ask(say("The name on the token of {holder} will be erased for good.", holder=_holder(page, token)))
    tokens.erase_token_label(page.access, token)
    return page.redirect(f"{page.base}/tokens", say("The name on the token is erased."))


def welcome_code(page: ClubPage, issued: IssuedToken) -> str | None:
    """The QR code that signs in with a new token, as a data URI."""
    # After the #, the token reaches no server or proxy, and so no log of theirs.
    address = f"{page.origin}/welcome{'' if issued.member is None else '?card=1'}#{issued.token}"
    return qr_image(address) if issued.token else None


def _holder(page: ClubPage, token: str) -> str:
    return page.localizer.signature(f"{tokens.role_of_token(page.access, token)}:{token}")
