"""What all answers are made of."""

from typing import Annotated

from msgspec import Struct

from domain import glossary as g
from domain.fields import about


class View(Struct, frozen=True):
    """An answer, as every way out renders it."""


class ActorView(View, frozen=True):
    """Who recorded something: a role, and the token with its label where there was one."""

    role: str
    token: str | None
    label: g.TokenLabel | None


class WarningView(View, frozen=True):
    code: g.Code
    detail: g.Detail
    blocks: Annotated[bool, about("Whether a write that causes this warning is stored only with its code in `accept`.")]
    line: g.Line | None = None
    boompje: g.Boompje | None = None


Warnings = Annotated[list[WarningView], about("What is allowed, but probably a slip.")]
