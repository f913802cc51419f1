from api.pages.core.fields import Fields
from api.pages.core.page import Page, Reply
from api.pages.core.routing import Pages
from api.pages.games.game import GameKind
from domain.games.boston.game import Boston, BostonDealForm, InsertBostonLine, ReplaceBostonLine
from domain.games.boston.tariff import BOOK, Contract, Couleur, Tour
from projections.games.boston import tariff_rows
from service.core.access import Access
from service.core.rights import Right
from service.games.boston import boston_access, get_boston_rules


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

pages = Pages(GAME.scope)


@pages.get("/rules", Right.OWN)
def show_rules(page: Page[Access[Boston]]) -> Reply:
    tariff = get_boston_rules(page.access)
    return GAME.render(page, "boston_rules", tariff=tariff_rows(tariff), as_in_the_book=tariff == BOOK)
