"""Starting Boston."""

from typing import Annotated

from domain.club.state import Club
from domain.core.fields import about
from domain.core.glossary import Position
from domain.games.boston.game import Boston, BostonForm, start
from domain.games.boston.tariff import BostonTariff
from projections.core.views import View
from projections.games.boston import BostonLedger, ledger
from projections.games.totals import GameSummary
from service.core.access import Access, stream_access
from service.core.paging import PAGE
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.games.listing import ClubGames
from service.games.play import check_card
from service.games.starting import start_game
from service.topics.games import BOSTON


class BostonList(View, frozen=True):
    boston: list[GameSummary]
    next: Annotated[str | None, about("The `after` for the next page, or null on the last.")]
    position: Position


def boston_access(request: RequestContext, club: str, game: str) -> Access[Boston]:
    return stream_access(request, BOSTON, club, game, check_card)


@needs(Right.SCORE)
def start_boston(access: Access[Club], body: BostonForm) -> BostonLedger:
    """Start a game of Boston, with the book's tariff or the table's own."""
    started = start_game(access, BOSTON, body, lambda context: start(context, body))
    return ledger(started.state, started.position, started.localizer)


@needs(Right.OWN)
def list_boston(access: Access[Club], *, after: str | None = None, limit: int = PAGE) -> BostonList:
    """List the club's games of Boston, oldest first. A member's card gets those that its holder plays in."""
    return BostonList(*ClubGames(access, "boston").page(after, limit), access.position)


@needs(Right.OWN)
def get_boston_rules(access: Access[Boston]) -> BostonTariff:
    return access.state.rules
