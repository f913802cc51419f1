"""Litestar handlers for the pages, their static files, and addresses that lead nowhere."""

import mimetypes
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from litestar import Request, Router
from litestar.concurrency import sync_to_thread
from litestar.datastructures import CacheControlHeader, UploadFile
from litestar.handlers import HTTPRouteHandler
from litestar.static_files import create_static_files_router

from api.pages.core.browser import Browser
from api.pages.core.fields import Fields
from api.pages.core.page import Reply, local_address
from api.pages.core.rendering import STATIC, environment
from api.pages.core.request import PageRequest, bare_page, error_page
from api.pages.core.routing import PageRoute
from api.pages.site import PAGES
from api.parsing import one_each
from api.server.bodies import MAX_JSON_BYTES, MAX_UPLOAD_BYTES, receiving_backup, whole, whole_body
from api.server.origin import origin_of
from api.server.pools import pools_of
from api.server.problems import as_refusal
from api.server.routing import http_methods
from service.backups.club_files import MOST_SENT_BYTES
from service.core.credentials import PUBLIC
from service.core.downloads import Spool, needing_room

SMALL_FORM_BYTES = 64 * 1024


def page_handlers() -> list[HTTPRouteHandler]:
    # For the notes that any page can include.
    environment().globals.update(origin_of=origin_of)
    return [*map(page_handler, PAGES)]


def static_files() -> Router:
    # Python reads these from Windows' registry, where other programs leave wrong ones.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    # Templates add a file's version to its address, so it can be kept for long.
    return create_static_files_router("/static", [STATIC], cache_control=CacheControlHeader(max_age=30 * 86400))


def show_error(request: Request[Any, Any, Any], error: Exception) -> Reply:
    browser = Browser(request)
    reply = error_page(bare_page(browser, "/"), as_refusal(error))
    reply.headers.update(getattr(error, "headers", None) or {})
    return browser.finish(reply)


def page_handler(route: PageRoute) -> HTTPRouteHandler:
    async def handle(request: Request[Any, Any, Any]) -> Reply:
        query = request.scope["query_string"].decode("latin-1")
        address = quote(request.scope["path"]) + (f"?{query}" if query else "")
        page_request = PageRequest(route, Browser(request), request.path_params, address)
        return await (_post if route.method == "POST" else _get)(page_request)

    for_anyone = route.right is None or route.right.allows(PUBLIC)
    file_bytes = MOST_SENT_BYTES if route.takes_backup else MAX_UPLOAD_BYTES
    return HTTPRouteHandler(
        route.path.replace("}", ":str}"),
        http_method=http_methods(route.method),
        status_code=200,
        opt={"page": route},
        request_max_body_size=SMALL_FORM_BYTES if for_anyone else file_bytes + MAX_JSON_BYTES,
    )(handle)


async def _get(page_request: PageRequest) -> Reply:
    request, pools = page_request.browser.request, pools_of(page_request.browser.request)
    if page_request.route.heavy or request.query_params.get("as_of"):  # looking back replays the stream
        if refusal := await pools.reads.run(page_request.lane, page_request.turn_away):
            return refusal
        same = page_request.address, *map(request.headers.get, ("cookie", "accept-language", "host"))
        return await pools.heavy_read(request, page_request.caller, same, page_request.respond)
    return await pools.reads.run(page_request.lane, page_request.respond)


async def _post(page_request: PageRequest) -> Reply:
    request, pools = page_request.browser.request, pools_of(page_request.browser.request)
    # A small form is read even from a stranger, since it names the page to go back to after signing in.
    is_small = request.content_length is not None and request.content_length <= SMALL_FORM_BYTES
    has_file = request.content_type[0] == "multipart/form-data"
    if not is_small and (refusal := await pools.writes.run(page_request.lane, page_request.turn_away)):
        return refusal
    reading = whole(_read_form(request))
    form = await (receiving_backup(reading) if page_request.route.takes_backup else reading)
    page_request = replace(page_request, form=form, address=local_address(form.optional_text("_page")))
    # Only those who may come here get a place in the line for mail or for uploads.
    if page_request.route.mails and not await pools.writes.run(page_request.lane, page_request.turn_away):
        return await pools.send_mail(request, page_request.respond)
    if not is_small or (has_file and not await pools.writes.run(page_request.lane, page_request.turn_away)):
        return await pools.upload(request, page_request.respond)
    return await pools.writes.run(page_request.lane, page_request.respond)


async def _read_form(request: Request[Any, Any, Any]) -> Fields:
    if request.content_type[0] != "multipart/form-data":
        return await sync_to_thread(Fields.parse, await whole_body(request))
    with needing_room():
        parts = list((await request.form()).multi_items())
    return Fields(
        [(name, value or "") for name, value in parts if not isinstance(value, UploadFile)],
        one_each([(name, Spool(value.file)) for name, value in parts if isinstance(value, UploadFile)]),
    )
