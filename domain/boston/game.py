"""A game of Boston: four players, one tariff, and its deals reckoned one after the other."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from domain.boston import events as e
from domain.boston.forms import PLAYERS, BostonDealForm, BostonForm, BostonPriceForm, BostonRulesForm
from domain.boston.tariff import BOOK, DECLARERS, TRICKS, BostonPrice, BostonTariff, Contract, Worth, worth
from domain.club.context import Context, check_seated
from domain.core.facts import Event, Recorded, first_event
from domain.core.fields import check_bounds
from domain.core.lines import Line
from domain.core.messages import say
from domain.core.refusals import check_length, check_range, check_side
from domain.games.state import Game, GameEvent, Row, dealer_in_turn, facts, next_row

BostonRow = Row[e.Deal]


class Boston(Game[e.Deal]):
    recorded, replaced, inserted = e.BostonDealRecorded, e.BostonLineReplaced, e.BostonLineInserted

    def __init__(self, started: e.BostonStarted) -> None:
        super().__init__(started.game, started.players)
        self.rules = started.rules

    def entry(self, form: BostonDealForm, previous: BostonRow | None) -> e.Deal:
        check_side(form.players, DECLARERS[form.contract])
        check_seated(self.seats, form.players, "players")
        check_seated(self.seats, [form.dealer], "dealer")
        check_bounds(form)
        return e.Deal(form.contract, form.players, form.tricks, form.couleur, form.tour, form.dealer)

    def worth(self, deal: e.Deal) -> Worth:
        return worth(self.rules, deal.contract, deal.tricks, deal.couleur, deal.tour)

    def reckon(self, line: Line[e.Deal], previous: BostonRow | None) -> BostonRow:
        deal, fiches = line.entry, self.worth(line.entry).signed
        # A partner settles with one defender; a lone declarer with all three.
        defenders_each = (PLAYERS - len(deal.players)) // len(deal.players)
        scores = {member: fiches * defenders_each if member in deal.players else -fiches for member in self.seats}
        return next_row(line, previous, self.seats, deal.dealer or dealer_in_turn(self.seats, previous), scores)


def evolve(game: Boston | None, records: Sequence[Recorded[GameEvent]]) -> Boston:
    return (game or Boston(first_event(records, e.BostonStarted))).evolved(facts(records))


def start(context: Context, form: BostonForm) -> list[Event]:
    check_length("players", form.players, PLAYERS, say("Choose a player for each of the four seats."))
    context.check_players(form.players)
    return [e.BostonStarted(form.id, form.players, _tariff(form.rules))]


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
