"""The address in a sheet's QR code. It is short, so that the code is coarse enough for an old phone.

Also what a table's phone asks for whoever is signed in on it: its service worker, and a token for its outbox.
"""

from dataclasses import replace

from litestar import Response

from api.pages.core.browser import PASS
from api.pages.core.page import HostPage, Reply
from api.pages.core.rendering import STATIC
from api.pages.core.routing import WITHOUT_TOKEN, Pages
from domain.core.refusals import Refusal, Unavailable
from service.core.access import host_access
from service.core.credentials import bad_token
from service.season.passes import table_access
from service.season.seasons import season_access

pages = Pages(WITHOUT_TOKEN)


@pages.get("/t/{token}", None)
def open_table(page: HostPage, token: str) -> Reply:
    try:
        sheet = _open_sheet(page, token)
    except Unavailable:
        raise
    except Refusal as refusal:
        # On to another address, so that the page does not repeat the pass in its links.
        return page.redirect("/t?closed=1" if refusal.code == "pass_expired" else "/t")
    return page.redirect(sheet)


@pages.get("/t", None)
def explain_pass(page: HostPage) -> Reply:
    return page.render("sheets/stopped.html" if page.query.flag("closed") else "sheets/unknown.html")


@pages.get("/worker.js", None)
def service_worker(page: HostPage) -> Reply:
    """A worker looks after the addresses below its own, and this one needs both the sheets and their codes."""
    return Response((STATIC / "worker.js").read_bytes(), status_code=200, media_type="text/javascript")


@pages.get("/form-token", None)
def form_token(page: HostPage) -> Reply:
    """A CSRF token ends with its sign-in, which waiting lines outlast."""
    return Response(page.browser.csrf_token().encode(), status_code=200, media_type="text/plain")


def _open_sheet(page: HostPage, token: str) -> str:
    """The pass of a closed day is kept too, since it can still hand lines to the board."""
    request = replace(page.access.request, token=token)
    caller = host_access(request).caller
    if not (caller.club and caller.season and caller.boompje):
        raise bad_token()
    sheet = f"/clubs/{caller.club}/seasons/{caller.season}/boompjes/{caller.boompje}"
    table_access(request, caller.club, caller.season)
    page.browser.remember(PASS, token, sheet)
    season_access(request, caller.club, caller.season)
    return sheet
