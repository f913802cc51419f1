"""What clients ask of any game. `F` is that game's form for a deal."""

from typing import Generic, TypeVar

from msgspec import field

from domain.corrections import CorrectionForm
from domain.facts import Form

F = TypeVar("F")


class GameDealForm(Form, frozen=True, kw_only=True):
    """`dealer` is needed only out of turn. `deal` is the number that the client believes this deal has."""

    dealer: int | None = None
    deal: int | None = None


class ReplaceGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="replace_line"):
    """Put another deal on a line. With `read_at`, only if nobody has corrected the line after that position."""

    line: int
    entry: F
    read_at: int | None = None


class InsertGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="insert_line"):
    """Add a forgotten deal before a line, or else at the end."""

    entry: F
    before: int | None = None


class VoidGameLine(CorrectionForm, frozen=True, kw_only=True, tag="void_line"):
    """Strike a line out. With `read_at`, only if nobody has corrected it after that position."""

    line: int
    read_at: int | None = None


class FinishGameForm(Form, frozen=True):
    pass


class ReopenGameForm(Form, frozen=True):
    reason: str


class PaidTransferForm(Form, frozen=True):
    """One of the ledger's `transfers`, as it stands there."""

    payer: int = field(name="from")
    payee: int = field(name="to")
    amount: int
