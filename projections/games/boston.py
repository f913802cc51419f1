"""The ledger of fiches."""

from domain.core.messages import Message, say, say_count
from domain.games.boston.game import Boston, BostonDealForm, BostonRow, Deal
from domain.games.boston.tariff import DECLARERS, TRICKS, BostonTariff, Worth, worth
from projections.core.localizer import Localizer
from projections.games.ledgers import GameLedger, GameLine, ledger_fields, line_fields

# The game's own words, in every language.
CONTRACT_NAMES = {
    "demande_acceptee": "Demande acceptée",
    "demande_seule": "Demande seule",
    "independance": "Indépendance",
}


class BostonLedger(GameLedger, frozen=True):
    """Amounts are fiches."""

    rules: BostonTariff


class BostonLine(GameLine, frozen=True):
    """`fiches` is what each defender pays or gets."""

    entry: BostonDealForm
    made: bool
    fiches: int


def ledger(game: Boston, position: int, localizer: Localizer) -> BostonLedger:
    return BostonLedger(**ledger_fields(game, position, localizer), rules=game.rules)


def line(game: Boston, row: BostonRow, localizer: Localizer) -> BostonLine:
    deal, worth = row.entry, game.worth(row.entry)
    return BostonLine(
        **line_fields(row, localizer),
        explanation=localizer.say(_explanation(deal, worth)),
        entry=BostonDealForm(deal.contract, deal.players, deal.tricks, deal.couleur, deal.tour, dealer=deal.dealer),
        made=worth.made,
        fiches=worth.fiches,
    )


def tariff_rows(tariff: BostonTariff) -> dict[int, list[int]]:
    """By tricks taken: what each contract gets from each defender, in petite and tour simple."""
    return {
        tricks: [worth(tariff, contract, tricks, "petite", "simple").signed for contract in DECLARERS]
        for tricks in range(TRICKS, -1, -1)
    }


def _explanation(deal: Deal, worth: Worth) -> Message:
    price = worth.price
    amount = f"{price.base} + {worth.steps} × {price.step}" if worth.steps else str(price.base)
    # The names of the factors are the game's own words, in every language.
    factors = {"belle": worth.couleur, "tour double": worth.tour, "chelem": worth.chelem}
    if times := "".join(f" × {factor} ({name})" for name, factor in factors.items() if factor > 1):
        amount = f"({amount}){times}" if worth.steps else amount + times
    if amount != str(worth.fiches):
        amount += f" = {worth.fiches}"
    if worth.made:
        paid = say_count("each defender pays {sum} fiche", "each defender pays {sum} fiches", worth.fiches, sum=amount)
    else:
        paid = say_count("each defender gets {sum} fiche", "each defender gets {sum} fiches", worth.fiches, sum=amount)
    return say("Devoir {devoir}, {tricks} taken: {paid}.", devoir=price.devoir, tricks=deal.tricks, paid=paid)
