from typing import Annotated

from domain.boston.tariff import BOOK, TRICKS, Contract, Couleur, Tour
from domain.core.corrections import Undo
from domain.core.facts import Form
from domain.core.fields import about, listing, stated, within
from domain.core.glossary import OWN_RULES, NewGameName, NewId, Seated, Tricks
from domain.games.forms import GameDealForm, InsertGameLine, ReplaceGameLine, VoidGameLine

PLAYERS = 4
_FICHES = within(0, 1000)
_FACTOR = within(1, 10)


class BostonPriceForm(Form, frozen=True):
    """What is left out is as in the book."""

    devoir: Annotated[int | None, about("The tricks needed."), within(1, TRICKS)] = None
    base: Annotated[int | None, about("In fiches."), _FICHES] = None
    step: Annotated[int | None, about("The fiches for each trick over or short."), _FICHES] = None
    steps_without_trick: Annotated[
        int | None,
        about("The steps charged when the declarers take no trick: `devoir` at least."),
        stated(maximum=TRICKS),
    ] = None


class BostonRulesForm(Form, frozen=True):
    """A table's own tariff. `belle`, `double` and `chelem` multiply."""

    demande_acceptee: Annotated[BostonPriceForm, about("This contract's prices.")] = BostonPriceForm()
    demande_seule: Annotated[BostonPriceForm, about("This contract's prices.")] = BostonPriceForm()
    independance: Annotated[BostonPriceForm, about("This contract's prices.")] = BostonPriceForm()
    belle: Annotated[int, about("What this multiplies a deal's value by."), _FACTOR] = BOOK.belle
    double: Annotated[int, about("What this multiplies a deal's value by."), _FACTOR] = BOOK.double
    chelem: Annotated[int, about("What this multiplies a deal's value by."), _FACTOR] = BOOK.chelem


class BostonForm(Form, frozen=True):
    """`players` are in seat order."""

    id: NewId
    players: Annotated[Seated, listing(PLAYERS, PLAYERS)]
    rules: Annotated[BostonRulesForm, OWN_RULES] = BostonRulesForm()
    name: NewGameName | None = None


class BostonDealForm(GameDealForm, frozen=True):
    """`players` are the declarers, and `tricks` those they took together."""

    contract: Annotated[Contract, about("What was played: in a season, the `id` of one of its `rules.contracts`.")]
    players: Annotated[tuple[int, ...], about("The members who declared."), listing(1, 2)]
    tricks: Annotated[Tricks, within(0, TRICKS)]
    couleur: Annotated[Couleur, about("The suit played in.")] = "petite"
    tour: Annotated[Tour, about("Whether the deal counts double.")] = "simple"


class ReplaceBostonLine(ReplaceGameLine[BostonDealForm], frozen=True, tag="replace_line"):
    """Put another deal on a line."""


class InsertBostonLine(InsertGameLine[BostonDealForm], frozen=True, tag="insert_line"):
    """Add a forgotten deal before a line, or else at the end."""


BostonCorrection = ReplaceBostonLine | InsertBostonLine | VoidGameLine | Undo
