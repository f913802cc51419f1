from api.pages.fields import Fields
from api.pages.games.game import GameKind
from domain.boston.forms import BostonDealForm, InsertBostonLine, ReplaceBostonLine
from domain.boston.tariff import Contract, Couleur, Tour
from service.games.boston import boston_access


def read_deal(form: Fields) -> BostonDealForm:
    return BostonDealForm(
        form.choice("contract", Contract),
        tuple(form.integers("players")),
        form.integer("tricks"),
        form.choice("couleur", Couleur),
        form.choice("tour", Tour),
        dealer=form.optional_integer("dealer"),
        deal=form.optional_integer("deal"),
    )


GAME = GameKind("boston", boston_access, read_deal, ReplaceBostonLine, InsertBostonLine)
