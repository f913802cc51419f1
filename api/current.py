"""Addresses that survive the change of season: `…/current/X` leads to X in the club's current season."""

from functools import partial
from typing import Any
from urllib.parse import quote

from litestar import Request, Response
from litestar.handlers import HTTPRouteHandler

from api.pages.core.browser import Browser
from api.pages.core.page import ClubPage
from api.pages.core.request import PageRequest
from api.pages.core.routing import IN_CLUB, PageRoute
from api.parsing import bearer_token
from api.server.pools import Lane, pools_of
from service.core.access import club_access
from service.core.credentials import bad_token
from service.core.request_context import RequestContext
from service.core.rights import Right
from service.season.current import current_season

AnyRequest = Request[Any, Any, Any]


def current_handlers() -> list[HTTPRouteHandler]:
    async def for_programs(request: AnyRequest) -> Response[bytes]:
        lane = Lane(IN_CLUB.names_in(request.path_params))
        return await pools_of(request).reads.run(lane, partial(_lead_program, request))

    async def for_people(request: AnyRequest) -> Response[bytes]:
        address = _with_query(request, request.scope["path"])
        page_request = PageRequest(_PAGE, Browser(request), request.path_params, address)
        return await pools_of(request).reads.run(page_request.lane, page_request.respond)

    methods: Any = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"]
    return [
        HTTPRouteHandler(_paths("/v1/clubs"), http_method=methods, status_code=307)(for_programs),
        HTTPRouteHandler(_paths("/clubs"), http_method=["GET", "HEAD"], status_code=307, opt={"page": _PAGE})(
            for_people
        ),
    ]


def _paths(prefix: str) -> list[str]:
    return [f"{prefix}/{{club:str}}/current{rest}" for rest in ("", "/{rest:path}")]


def _lead_program(request: AnyRequest) -> Response[bytes]:
    header = request.headers.get("authorization")
    token = None if header is None else bearer_token(header)
    if header is not None and token is None:
        raise bad_token()
    club = request.path_params["club"]
    access = club_access(RequestContext(request.app.state.runtime, token), club)
    return _redirect(request, f"/v1/clubs/{club}/seasons/{current_season(access)}")


def _lead_person(page: ClubPage) -> Response[bytes]:
    return _redirect(page.browser.request, f"{page.base}/seasons/{current_season(page.access)}")


def _redirect(request: AnyRequest, season: str) -> Response[bytes]:
    location = _with_query(request, season + request.path_params.get("rest", ""))
    headers = {"Location": location, "Cache-Control": "no-store"}
    return Response(b"", status_code=307, media_type="text/plain", headers=headers)


def _with_query(request: AnyRequest, path: str) -> str:
    query = quote(request.scope["query_string"], safe="&=%+:,/@")
    return quote(path) + (f"?{query}" if query else "")


_PAGE = PageRoute("GET", IN_CLUB, "/current", Right.RESULTS, _lead_person)
