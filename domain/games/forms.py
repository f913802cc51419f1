"""What clients ask of any game. `F` is that game's form for a deal."""

from typing import Annotated, Generic, TypeVar

from msgspec import field

from domain.core.corrections import CorrectionForm
from domain.core.facts import Form
from domain.core.fields import about
from domain.core.glossary import NEW_ENTRY, Amount, Dealer, ExpectedDeal, Line, Payee, Payer, Reason

F = TypeVar("F")


class GameDealForm(Form, frozen=True, kw_only=True):
    """`dealer` is needed only out of turn. `deal` is the number that the client believes this deal has."""

    dealer: Dealer | None = None
    deal: ExpectedDeal | None = None


class ReplaceGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="replace_line"):
    """Put another deal on a line."""

    line: Line
    entry: Annotated[F, NEW_ENTRY]


class InsertGameLine(CorrectionForm, Generic[F], frozen=True, kw_only=True, tag="insert_line"):
    """Add a forgotten deal before a line, or else at the end."""

    entry: Annotated[F, NEW_ENTRY]
    before: Annotated[int | None, about("The line that it precedes. Left out: it is last.")] = None


class VoidGameLine(CorrectionForm, frozen=True, kw_only=True, tag="void_line"):
    """Strike a line out."""

    line: Line


class FinishGameForm(Form, frozen=True):
    pass


class ReopenGameForm(Form, frozen=True):
    reason: Reason


class PaidTransferForm(Form, frozen=True):
    """One of the ledger's `transfers`, as it stands there."""

    payer: Payer = field(name="from")
    payee: Payee = field(name="to")
    amount: Amount
