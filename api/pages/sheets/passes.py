"""The address in a sheet's QR code. It is short, so that the code is coarse enough for an old phone."""

from dataclasses import replace

from api.pages.core.browser import PASS
from api.pages.core.page import HostPage, Reply
from api.pages.core.routing import Pages, Scope
from domain.core.refusals import Refusal, Unavailable
from service.core.access import host_access
from service.core.credentials import bad_token
from service.season.seasons import season_access

# The browser's own token is ignored here, so that a revoked one cannot block the pass.
pages = Pages(Scope("", lambda request: host_access(replace(request, token=None))))


@pages.get("/t/{token}", None)
def open_table(page: HostPage, token: str) -> Reply:
    try:
        sheet = _sheet_of(page, token)
    except Unavailable:
        raise
    except Refusal as refusal:
        # On to another address, so that the page does not repeat the pass in its links.
        return page.redirect("/t?closed=1" if refusal.code == "pass_expired" else "/t")
    page.browser.remember(PASS, token, sheet)
    return page.redirect(sheet)


@pages.get("/t", None)
def explain_pass(page: HostPage) -> Reply:
    return page.render("sheets/stopped.html" if page.query.flag("closed") else "sheets/unknown.html")


def _sheet_of(page: HostPage, token: str) -> str:
    request = replace(page.access.request, token=token)
    caller = host_access(request).caller
    if not (caller.club and caller.season and caller.boompje):
        raise bad_token()
    season_access(request, caller.club, caller.season)
    return f"/clubs/{caller.club}/seasons/{caller.season}/boompjes/{caller.boompje}"
