"""The season's rules as members read them, with the board's ways to change them."""

from api.pages.core.page import Reply
from api.pages.core.routing import IN_SEASON, Pages, SeasonPage
from api.pages.corrections.contracts import KINDS
from projections.corrections.sentences import SeasonCorrectionView
from projections.season.rules import sentences
from projections.season.rules.rulings import rulings
from service.core.paging import LARGEST_PAGE
from service.core.rights import Right
from service.corrections import correcting
from service.season import seasons

pages = Pages(IN_SEASON)


@pages.get("/rules", Right.RESULTS)
def show_rules(page: SeasonPage) -> Reply:
    rules = seasons.get_season(page.access).rules
    return page.render(
        "corrections/rules.html",
        contracts=sentences.contracts(rules),
        switched_off=[contract for contract in rules.contracts if not contract.enabled],
        penalties=sentences.penalties(rules),
        settings=sentences.settings_in_force(rules),
        rulings=rulings(rules),
        kinds=KINDS,
        changes=_changes_in_force(page) if page.may(Right.BOARD) else [],
    )


def _changes_in_force(page: SeasonPage) -> list[SeasonCorrectionView]:
    made = correcting.list_corrections(page.access, limit=LARGEST_PAGE).corrections
    return [one for one in reversed(made) if one.type == "rules.amended" and not (one.undone_by or one.undoes)]
