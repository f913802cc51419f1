"""Who may do what. Every command and query states its rule with `needs`."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

from domain.core.messages import say
from domain.core.refusals import Forbidden
from projections.core.localizer import ROLE_NAMES
from service.core.credentials import PUBLIC, Caller, no_token
from service.core.early_reads import operation_scope

_CLUB_ROLES = ("board", "kassier", "scorer", "reader")


class Right(Enum):
    """The roles that have it. The host has them all.

    Where a boompje is named, a table pass has it for its own only. So has a member's card, for `OWN` and `PERSONAL`,
    where a member is named.
    """

    HOST = ("host",)  # not empty: Python 3.11.2, which Debian 12 has, would make a bare object of that
    BOARD = ("board",)
    MONEY = ("board", "kassier")
    BANK = ("board", "kassier", "reader")
    SCORE = ("board", "scorer")
    SETTLE = ("board", "kassier", "scorer")
    TABLE = ("board", "scorer", "table")
    READ = _CLUB_ROLES
    FEED = (*_CLUB_ROLES, "table")
    OWN = (*_CLUB_ROLES, "member")
    PERSONAL = ("board", "member")
    HAND_OVER = (*_CLUB_ROLES, "member", "table")
    RESULTS = (*_CLUB_ROLES, "member", "public")
    SHEET = (*_CLUB_ROLES, "member", "public", "table")
    CALENDAR = (*_CLUB_ROLES, "member", "public", "calendar")

    def allows(self, caller: Caller, boompje: object = None, member: object = None) -> bool:
        return self.allows_role(caller, boompje, member) or (caller.also_public and "public" in self.value)

    def allows_role(self, caller: Caller, boompje: object, member: object) -> bool:
        if caller.role == "table" and boompje not in (None, caller.boompje):
            return False
        if caller.role == "member" and self in (Right.OWN, Right.PERSONAL) and member not in (None, caller.member):
            return False
        return caller.role == "host" or caller.role in self.value

    def check(self, caller: Caller, boompje: object = None, member: object = None) -> None:
        if self.allows(caller, boompje, member):
            return
        if caller.role == "public":
            raise no_token()
        if caller.role == "member":
            raise not_for_a_card()
        roles = tuple(role for role in self.value if role in _CLUB_ROLES) or ("host",)
        raise Forbidden(
            "wrong_role",
            "This takes one of these roles: {roles}. Yours is {role}.",
            roles=roles,
            role=caller.role,
        ).plainly(say("This is only for: {roles}.", roles=tuple(ROLE_NAMES[role] for role in roles)))


class Admitted(Protocol):
    @property
    def caller(self) -> Caller: ...


V = TypeVar("V", bound=Admitted)
P = ParamSpec("P")
R = TypeVar("R")


def needs(right: Right) -> Callable[[Callable[Concatenate[V, P], R]], Callable[Concatenate[V, P], R]]:
    """A table pass is held against the operation's parameter `boompje`, and a member's card against `member`."""

    def guard(operation: Callable[Concatenate[V, P], R]) -> Callable[Concatenate[V, P], R]:
        names = list(inspect.signature(operation).parameters)[1:]
        if right is Right.TABLE and "boompje" not in names:
            raise TypeError(f"{operation.__name__} lets a table pass write, but names no boompje")

        @wraps(operation)
        def guarded(access: V, /, *args: P.args, **kwargs: P.kwargs) -> R:
            given = dict(zip(names, args, strict=False)) | kwargs
            named = given.get("boompje"), given.get("member")
            if not right.allows_role(access.caller, *named):
                right.check(access.caller, *named)
                access = replace(cast(Any, access), caller=PUBLIC)  # let in as anyone is, so shown no more
            with operation_scope():
                return operation(access, *args, **kwargs)

        cast(Any, guarded).right = right
        return guarded

    return guard


def serves(
    operation: Callable[..., object],
) -> Callable[[Callable[Concatenate[V, P], R]], Callable[Concatenate[V, P], R]]:
    """For a parser or renderer around an operation. It has that operation's right, checked before a file is read."""
    return needs(right_of(operation))


def not_for_a_card() -> Forbidden:
    return Forbidden(
        "wrong_role", "A member's card opens the results, and that member's own account, games and disputes."
    )


def right_of(operation: Callable[..., object]) -> Right:
    return cast(Right, cast(Any, operation).right)
