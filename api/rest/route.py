"""A route ties a method and a path to one operation of the service.

The operation's signature says the rest. After the access come the path's parameters by name, then `body`
(a form, `bytes` for an upload, or a `Spool` for a backup); keyword-only parameters are the query. Its docstring is
the route's documentation, its `needs` the rule for who may, and its return type the answer.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from keyword import iskeyword
from typing import Any, NamedTuple, get_type_hints

from api.server.routing import Scope, path_names
from projections.core.feed import EventList
from service.core.access import club_access
from service.core.downloads import Spool
from service.core.rights import Right, right_of
from service.season.seasons import season_access

Operation = Callable[..., Any]

IN_CLUB = Scope("/v1/clubs/{club}", club_access)
IN_SEASON = Scope("/v1/clubs/{club}/seasons/{season}", season_access, has_history=True)


class Parameter(NamedTuple):
    type: Any
    default: Any = inspect.Parameter.empty

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty


def argument_for(parameter: str) -> str:
    return f"{parameter}_" if iskeyword(parameter) else parameter


@dataclass(frozen=True)
class Route:
    method: str
    suffix: str
    id: str  # written out, so that renaming a function cannot change the API
    operation: Operation
    media_type: str | None = None  # of a download
    live: bool = False  # streams server-sent events: a feed's own, or else a signal whenever the answer changes
    any_role: bool = False  # in place of `needs`, for an operation that tells callers only about themselves
    public_past: bool = False  # ?as_of= needs no more right than the present does
    heavy: bool = False  # a read that goes through a whole stream, and so waits in a pool of its own
    mails: bool = False  # a write that waits for the mail server, in a pool of its own
    cacheable: bool = False  # a read that rests on nothing but its club, its own stream and the minute
    scope: Scope = field(default=Scope("", lambda request: request))
    tag: str = ""

    @property
    def path(self) -> str:
        return self.scope.prefix + self.suffix

    @property
    def right(self) -> Right | None:
        return None if self.any_role else right_of(self.operation)

    @property
    def is_feed(self) -> bool:
        return self.live and self.answer is EventList

    @property
    def takes_pass(self) -> bool:
        """Calendar apps and EventSource cannot send headers, so a read-only pass may travel in their address."""
        return self.is_feed or self.right is Right.CALENDAR

    @property
    def status(self) -> int:
        return 204 if self.answer is type(None) else 201 if self.method == "POST" else 200

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.operation, include_extras=True)

    @property
    def body(self) -> Any:
        return self.types.get("body")

    @property
    def is_upload(self) -> bool:
        return self.body in (bytes, Spool)

    @property
    def answer(self) -> Any:
        return self.types["return"]

    @cached_property
    def path_parameters(self) -> dict[str, Parameter]:
        return {name: Parameter(self.types[argument_for(name)]) for name in path_names(self.suffix)}

    @cached_property
    def query_parameters(self) -> dict[str, Parameter]:
        own = {
            name: Parameter(self.types[name], parameter.default)
            for name, parameter in inspect.signature(self.operation).parameters.items()
            if parameter.kind is parameter.KEYWORD_ONLY
        }
        if self.method != "GET":
            guard = {"read_at": Parameter(int | None, None)} if self.scope.names else {}
            return {**own, "dry_run": Parameter(bool, False), "accept": Parameter(str | None, None), **guard}
        if self.scope.has_history and not self.live:
            return {**own, "as_of": Parameter(int | datetime | None, None)}
        return own


@dataclass(frozen=True)
class Controller:
    """The routes of one subject."""

    tag: str
    scope: Scope
    routes: Sequence[Route]

    def __iter__(self) -> Iterator[Route]:
        return (replace(route, scope=self.scope, tag=self.tag) for route in self.routes)
