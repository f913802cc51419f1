"""What all answers are made of."""

from msgspec import Struct


class View(Struct, frozen=True):
    """An answer, as every way out renders it."""


class ActorView(View, frozen=True):
    """Who recorded something: a role, and the token with its label where there was one."""

    role: str
    token: str | None
    label: str | None


class WarningView(View, frozen=True):
    code: str
    detail: str
    blocks: bool
    line: int | None = None
    boompje: int | None = None
