"""The season's rules as members read them, with the board's ways to change them."""

from api.pages.board.contracts import KINDS
from api.pages.page import Reply
from api.pages.play.scope import IN_SEASON, SeasonPage
from api.pages.routing import Pages
from projections.league import rules_in_words
from projections.league.rulings import rulings
from service.core.rights import Right
from service.league import seasons

pages = Pages(IN_SEASON)


@pages.get("/rules", Right.RESULTS)
def show_rules(page: SeasonPage) -> Reply:
    rules = seasons.get_season(page.access).rules
    return page.render(
        "board/rules.html",
        contracts=rules_in_words.contracts(rules),
        switched_off=[contract for contract in rules.contracts if not contract.enabled],
        penalties=rules_in_words.penalties(rules),
        settings=rules_in_words.settings_in_force(rules),
        rulings=rulings(rules),
        kinds=KINDS,
    )
