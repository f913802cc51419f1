"""Who may do what. Every command and query states its rule with `needs`."""

import inspect
from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from domain.refusals import Forbidden
from service.credentials import Caller, no_token

_CLUB_ROLES = ("board", "kassier", "scorer", "reader")


class Right(Enum):
    """The roles that have it. The host has them all."""

    HOST = ()
    BOARD = ("board",)
    MONEY = ("board", "kassier")
    SCORE = ("board", "scorer")
    SETTLE = ("board", "kassier", "scorer")
    TABLE = ("board", "scorer", "table")
    READ = _CLUB_ROLES
    RESULTS = (*_CLUB_ROLES, "public")
    SHEET = (*_CLUB_ROLES, "public", "table")
    CALENDAR = (*_CLUB_ROLES, "public", "calendar")

    def allows(self, caller: Caller, boompje: object = None) -> bool:
        if caller.role == "table" and boompje != caller.boompje:
            return False
        return caller.role == "host" or caller.role in self.value

    def check(self, caller: Caller, boompje: object = None) -> None:
        if self.allows(caller, boompje):
            return
        if caller.role == "public":
            raise no_token()
        raise Forbidden(
            "wrong_role",
            "This takes one of these roles: {roles}. Yours is {role}.",
            roles=tuple(role for role in self.value if role in _CLUB_ROLES) or "host",
            role=caller.role,
        )


class Admitted(Protocol):
    @property
    def caller(self) -> Caller: ...


V = TypeVar("V", bound=Admitted)
P = ParamSpec("P")
R = TypeVar("R")


def needs(right: Right) -> Callable[[Callable[Concatenate[V, P], R]], Callable[Concatenate[V, P], R]]:
    """A table pass is held against the operation's parameter `boompje`, which it must then have."""

    def guard(operation: Callable[Concatenate[V, P], R]) -> Callable[Concatenate[V, P], R]:
        names = list(inspect.signature(operation).parameters)[1:]
        if "table" in right.value and "boompje" not in names:
            raise TypeError(f"{operation.__name__} admits a table pass, but names no boompje")

        @wraps(operation)
        def guarded(access: V, /, *args: P.args, **kwargs: P.kwargs) -> R:
            right.check(access.caller, (dict(zip(names, args, strict=False)) | kwargs).get("boompje"))
            return operation(access, *args, **kwargs)

        cast(Any, guarded).right = right
        return guarded

    return guard


def right_of(operation: Callable[..., object]) -> Right:
    return cast(Right, cast(Any, operation).right)
