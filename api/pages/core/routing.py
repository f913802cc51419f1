"""Which function answers at which address, and who may go there."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, Literal, TypeVar, get_type_hints

from litestar import Response

from api.pages.core.page import Page
from api.server.routing import Scope, path_names
from domain.core.refusals import nothing_here
from service.core.access import club_access, host_access
from service.core.rights import Right
from service.season.seasons import SeasonAccess, season_access

AT_HOST = Scope("", host_access)
# For where a token or a pass is handed in. The browser's own is ignored, so that a revoked one cannot block the new.
WITHOUT_TOKEN = Scope("", lambda request: host_access(replace(request, token=None)))
IN_CLUB = Scope("/clubs/{club}", club_access)

Handler = TypeVar("Handler", bound=Callable[..., Response[bytes]])

IN_SEASON = Scope("/clubs/{club}/seasons/{season}", season_access)

SeasonPage = Page[SeasonAccess]


@dataclass(frozen=True)
class PageRoute:
    method: Literal["GET", "POST"]
    scope: Scope
    suffix: str
    right: Right | None
    handler: Callable[..., Response[bytes]]
    restart: str | None = None
    heavy: bool = False  # it goes through a whole stream, and so waits in a pool of its own
    takes_backup: bool = False  # and so a far larger file than other forms do
    mails: bool = False  # it waits for the mail server, in a pool of its own
    cacheable: bool = False  # cards see what the public sees, which rests only on the club, the stream and the minute

    @property
    def path(self) -> str:
        return self.scope.prefix + self.suffix or "/"

    @cached_property
    def _types(self) -> dict[str, Any]:
        return get_type_hints(self.handler)

    def arguments(self, params: Mapping[str, str]) -> dict[str, Any]:
        try:
            return {name: _parse(params[name], self._types[name]) for name in path_names(self.suffix)}
        except ValueError:
            raise nothing_here() from None


@dataclass
class Pages:
    """The pages of one subject. A right of None lets in all whom the scope admits."""

    scope: Scope
    routes: list[PageRoute] = field(default_factory=list)

    def get(
        self, suffix: str, right: Right | None, heavy: bool = False, cacheable: bool = False
    ) -> Callable[[Handler], Handler]:
        return self._register("GET", suffix, right, heavy=heavy, cacheable=cacheable)

    def post(
        self,
        suffix: str,
        right: Right | None,
        restart: str | None = None,
        takes_backup: bool = False,
        mails: bool = False,
    ) -> Callable[[Handler], Handler]:
        """An outdated form with nothing typed to keep leads to the suffix `restart`, or else back to its page."""
        return self._register("POST", suffix, right, restart, takes_backup=takes_backup, mails=mails)

    def __iter__(self) -> Iterator[PageRoute]:
        return iter(self.routes)

    def _register(
        self,
        method: Literal["GET", "POST"],
        suffix: str,
        right: Right | None,
        restart: str | None = None,
        **flags: bool,
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.routes.append(PageRoute(method, self.scope, suffix, right, handler, restart, **flags))
            return handler

        return register


def _parse(text: str, kind: type) -> object:
    if kind is date:
        return date.fromisoformat(text)
    if kind is int and not re.fullmatch(r"[0-9]{1,15}", text):
        raise ValueError(text)
    return kind(text)
