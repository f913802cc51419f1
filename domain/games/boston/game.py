"""A game of Boston: four players, one tariff, and its deals reckoned one after another."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import asdict, replace

from domain.club.context import Context, check_seated
from domain.core.corrections import Undo
from domain.core.facts import Event, EventPart, Form, MemberNumber, Recorded, first_event
from domain.core.fields import about, check_bounds, listing, stated, within
from domain.core.glossary import OWN_RULES, NewGameDate, NewGameName, NewId, Seated, Tricks
from domain.core.lines import Line
from domain.core.messages import Message, say
from domain.core.refusals import check_length, check_range, check_side
from domain.games.boston.tariff import (
    BOOK,
    DECLARERS,
    TRICKS,
    BostonPrice,
    BostonTariff,
    Contract,
    Couleur,
    Tour,
    Worth,
    worth,
)
from domain.games.play import (
    DealRecorded,
    GameDealForm,
    InsertGameLine,
    LineInserted,
    LineReplaced,
    ReplaceGameLine,
    VoidGameLine,
)
from domain.games.state import Game, GameEvent, Row, dealer_in_turn, facts, next_row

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


class Deal(EventPart, frozen=True):
    contract: Contract
    players: tuple[MemberNumber, ...]  # the declarers
    tricks: int
    couleur: Couleur
    tour: Tour
    dealer: MemberNumber | None  # None: whoever's turn it was


class BostonDealRecorded(DealRecorded[Deal], frozen=True):
    pass


class BostonLineReplaced(LineReplaced[Deal], frozen=True):
    pass


class BostonLineInserted(LineInserted[Deal], frozen=True):
    pass


BostonCorrection = ReplaceBostonLine | InsertBostonLine | VoidGameLine | Undo

BostonRow = Row[Deal]


class BostonStarted(GameEvent, frozen=True):
    game: str
    players: tuple[MemberNumber, ...]
    rules: BostonTariff

    def apply(self, game: Game[Deal], position: int) -> None:
        """The game was made of it."""

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=self.game)


class Boston(Game[Deal]):
    recorded, replaced, inserted = BostonDealRecorded, BostonLineReplaced, BostonLineInserted

    def __init__(self, started: BostonStarted, at: dt.datetime) -> None:
        super().__init__(started.game, started.players, at)
        self.rules = started.rules

    def entry(self, form: BostonDealForm, previous: BostonRow | None) -> Deal:
        check_side(form.players, DECLARERS[form.contract])
        check_seated(self.seats, form.players, "players")
        check_seated(self.seats, [form.dealer], "dealer")
        check_bounds(form)
        return Deal(form.contract, form.players, form.tricks, form.couleur, form.tour, form.dealer)

    def worth(self, deal: Deal) -> Worth:
        return worth(self.rules, deal.contract, deal.tricks, deal.couleur, deal.tour)

    def reckon(self, line: Line[Deal], previous: BostonRow | None) -> BostonRow:
        deal, fiches = line.entry, self.worth(line.entry).signed
        # A partner settles with one defender; a lone declarer with all three.
        defenders_each = (PLAYERS - len(deal.players)) // len(deal.players)
        scores = {member: fiches * defenders_each if member in deal.players else -fiches for member in self.seats}
        return next_row(line, previous, self.seats, deal.dealer or dealer_in_turn(self.seats, previous), scores)


def evolve(game: Boston | None, records: Sequence[Recorded[GameEvent]]) -> Boston:
    return (game or Boston(first_event(records, BostonStarted), records[0].recorded_at)).evolved(facts(records))


class BostonForm(Form, frozen=True):
    """`players` are in seat order."""

    id: NewId
    players: Annotated[Seated, listing(PLAYERS, PLAYERS)]
    rules: Annotated[BostonRulesForm, OWN_RULES] = BostonRulesForm()
    name: NewGameName | None = None
    date: NewGameDate | None = None


def start(context: Context, form: BostonForm) -> list[Event]:
    check_length("players", form.players, PLAYERS, say("Choose a player for each of the four seats."))
    context.check_players(form.players)
    return [BostonStarted(form.id, form.players, _tariff(form.rules))]


def _tariff(form: BostonRulesForm) -> BostonTariff:
    check_bounds(form)
    prices = {str(contract): _price(contract, getattr(form, contract)) for contract in DECLARERS}
    return BostonTariff(**prices, belle=form.belle, double=form.double, chelem=form.chelem)


def _price(contract: Contract, form: BostonPriceForm) -> BostonPrice:
    book = BOOK.price(contract)
    price = replace(book, **{name: value for name, value in asdict(form).items() if value is not None})
    if form.steps_without_trick is None:
        price = replace(price, steps_without_trick=max(price.devoir, book.steps_without_trick))
    check_bounds(form, f"{contract}.")
    check_range(f"{contract}.steps_without_trick", price.steps_without_trick, price.devoir, TRICKS)
    return price
