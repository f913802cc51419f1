from domain.boston.tariff import BOOK, Contract, Couleur, Tour
from domain.corrections import Undo
from domain.facts import Form
from domain.games.forms import GameDealForm, InsertGameLine, ReplaceGameLine, VoidGameLine


class BostonPriceForm(Form, frozen=True):
    """What is left out is as in the book."""

    devoir: int | None = None
    base: int | None = None
    step: int | None = None
    steps_without_trick: int | None = None


class BostonRulesForm(Form, frozen=True):
    """A table's own tariff. `belle`, `double` and `chelem` multiply."""

    demande_acceptee: BostonPriceForm = BostonPriceForm()
    demande_seule: BostonPriceForm = BostonPriceForm()
    independance: BostonPriceForm = BostonPriceForm()
    belle: int = BOOK.belle
    double: int = BOOK.double
    chelem: int = BOOK.chelem


class BostonForm(Form, frozen=True):
    """`players` are in seat order."""

    id: str
    players: tuple[int, ...]
    rules: BostonRulesForm = BostonRulesForm()
    name: str | None = None


class BostonDealForm(GameDealForm, frozen=True):
    """`players` are the declarers, and `tricks` those they took together."""

    contract: Contract
    players: tuple[int, ...]
    tricks: int
    couleur: Couleur = "petite"
    tour: Tour = "simple"


class ReplaceBostonLine(ReplaceGameLine[BostonDealForm], frozen=True, tag="replace_line"):
    """Put another deal on a line. With `read_at`, only if nobody has corrected the line after that position."""


class InsertBostonLine(InsertGameLine[BostonDealForm], frozen=True, tag="insert_line"):
    """Add a forgotten deal before a line, or else at the end."""


BostonCorrection = ReplaceBostonLine | InsertBostonLine | VoidGameLine | Undo
