"""What a page's function is handed: the access, what was typed, and the ways to answer."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from litestar import Response

from api.pages.core.browser import TOKEN, Browser, Notice
from api.pages.core.fields import Fields
from api.pages.core.forms import Forms
from api.pages.core.rendering import render
from api.server.bodies import sending
from api.server.origin import origin_of
from api.server.problems import refusal_headers
from api.server.routing import Scope
from domain.club.state import Club
from domain.core.messages import Caution, Message
from domain.core.refusals import Refusal
from projections.club.views import ClubView, club_view
from projections.core.localizer import Localizer
from service.core.access import Access, HostAccess
from service.core.credentials import PUBLIC, Caller
from service.core.downloads import Download
from service.core.request_context import RequestContext
from service.core.rights import Right
from service.season.seasons import SeasonFacts, get_season_facts

V = TypeVar("V", bound=Access[Any] | HostAccess | None, covariant=True)

Reply = Response[bytes]


@dataclass(frozen=True)
class Page(Generic[V]):
    access: V
    browser: Browser
    scope: Scope
    params: Mapping[str, str]  # of the path, as text
    address: str  # path and query of the page on show; during a POST, of the page that held the form
    query: Fields = field(default_factory=Fields)
    form: Fields = field(default_factory=Fields)
    refusal: Refusal | None = None

    @property
    def base(self) -> str:
        """The address of the club, season or game that this page is in."""
        return self.scope.prefix.format_map({name: quote(value, safe="") for name, value in self.params.items()})

    @property
    def path(self) -> str:
        return self.address.partition("?")[0]

    @property
    def origin(self) -> str:
        """This server as other devices reach it, for an address that is printed or copied."""
        return origin_of(self.browser.request).url

    @property
    def caller(self) -> Caller:
        return self._admitted.caller if self._admitted else PUBLIC

    @property
    def signed_in(self) -> bool:
        """Whether the browser has a token of its own, also where it came in by a table pass."""
        return self.browser.recall(TOKEN) is not None

    @cached_property
    def localizer(self) -> Localizer:
        return self._admitted.localizer if self._admitted else Localizer(self.browser.language())

    @cached_property
    def club(self) -> ClubView | None:
        access = self.access
        return (
            club_view(access.club.state, access.club.position, self.localizer) if isinstance(access, Access) else None
        )

    @cached_property
    def season(self) -> SeasonFacts | None:
        """Of the season that this page is in."""
        access = self.access
        return get_season_facts(access) if isinstance(access, Access) and "season" in self.scope.names else None

    @property
    def clock_behind(self) -> tuple[datetime, datetime] | None:
        """The server's time, and the later one at which something here was written."""
        if isinstance(access := self.access, Access) and (written := access.time_ahead_of_clock()):
            return access.now(), written
        return None

    @cached_property
    def forms(self) -> Forms:
        if not isinstance(access := self.access, Access):
            return Forms(self.form, self.refusal)
        # A form that is reached by a link from another page rests on what that page showed.
        linked = self.query.optional_text("read_at") or ""
        position = min(int(linked), access.position) if re.fullmatch("[0-9]{1,15}", linked) else access.position
        positions = {access.club.address.name: access.club.position, access.stream.address.name: position}
        return Forms(self.form, self.refusal, positions)

    @property
    def warnings(self) -> list[Caution]:
        """Those of this request's previews and questions, for the form that confirms them."""
        return list(dict.fromkeys(self._request.warnings))

    def ask(self, question: Message) -> None:
        """Have the write that follows confirmed first, with this said about it."""
        self._request.warnings.append(Caution("question", question))

    @property
    def preview(self) -> V:
        """The access as a dry run: a command gives its answer and stores nothing."""
        return self._enter(replace(self._request, dry_run=True, idempotency=None))

    def step(self, name: object) -> V:
        """A fresh access for one of a form's several commands, each of which needs a key of its own."""
        once = self._request.idempotency
        return self._enter(replace(self._request, idempotency=once and once._replace(key=f"{once.key}/{name}")))

    def may(self, right: Right, boompje: int | None = None) -> bool:
        in_path = self.params.get("boompje", "")
        return right.allows(self.caller, int(in_path) if boompje is None and in_path.isdecimal() else boompje)

    def render(self, template: str, /, **values: object) -> Reply:
        status, headers = (self.refusal.status, refusal_headers(self.refusal)) if self.refusal else (200, {})
        html = render(self, template, values).encode(errors="replace")
        return Response(html, status_code=status, media_type="text/html", headers=headers)

    def redirect(self, address: str, notice: Message | str | None = None, warnings: Iterable[str] = ()) -> Reply:
        """Go on to `address` (`page.address` goes back), and say there what was done."""
        text = self.localizer.say(notice) if isinstance(notice, Message) else notice
        done = [Notice("done", text)] if text else []
        self.browser.leave_notices([*done, *(Notice("warning", warning) for warning in warnings)])
        # The script goes there itself: following a redirect, it would not learn the address's fragment.
        status = 204 if self.browser.scripted else 303
        location = quote(local_address(address), safe="/?&=#%+:,@")
        return Response(b"", status_code=status, media_type="text/plain", headers={"Location": location})

    def download(self, file: Download) -> Reply:
        return sending(file.content, file.media_type, file.headers)

    @property
    def _admitted(self) -> Access[Any] | HostAccess | None:
        return self.access

    @property
    def _request(self) -> RequestContext:
        assert self._admitted, "only an error page has no access"
        return self._admitted.request

    def _enter(self, request: RequestContext) -> V:
        access: V = self.scope.enter(request, *self.scope.names_in(self.params))
        return access


ClubPage = Page[Access[Club]]
HostPage = Page[HostAccess]


def local_address(address: str | None) -> str:
    """An address that a request names must not lead to another site."""
    if address and address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable():
        return address
    return "/"
