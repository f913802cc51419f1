"""What all answers are made of."""

from typing import Annotated

from msgspec import Struct

from domain.core.fields import about
from domain.core.glossary import Boompje, Code, Detail, Line, TokenLabel


class View(Struct, frozen=True):
    """An answer, as every way out renders it."""


class ActorView(View, frozen=True):
    """Who recorded something: a role, and the token with its label where there was one."""

    role: str
    token: str | None
    label: TokenLabel | None


class WarningView(View, frozen=True):
    code: Code
    detail: Detail
    blocks: Annotated[bool, about("Whether a write that causes this warning is stored only with its code in `accept`.")]
    line: Line | None = None
    boompje: Boompje | None = None


Warnings = Annotated[list[WarningView], about("What is allowed, but probably a slip.")]
