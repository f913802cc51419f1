"""Starting Boston."""

from typing import Annotated

from domain.club.state import Club
from domain.core.fields import about
from domain.core.glossary import Position
from domain.games.boston.game import Boston, BostonForm, start
from domain.games.boston.tariff import BostonTariff
from projections.core.views import View
from projections.games.boston import BostonLedger, ledger
from projections.games.totals import GameSummary, GameTotals
from service.core.access import Access, stream_access
from service.core.paging import PAGE
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.games.listing import club_totals, summaries
from service.games.starting import start_game
from service.topics.games import BOSTON


class BostonList(View, frozen=True):
    boston: list[GameSummary]
    next: Annotated[str | None, about("The `after` for the next page, or null on the last.")]
    position: Position


def boston_access(request: RequestContext, club: str, game: str) -> Access[Boston]:
    return stream_access(request, BOSTON, club, game)


@needs(Right.SCORE)
def start_boston(access: Access[Club], body: BostonForm) -> BostonLedger:
    """Start a game of Boston, with the book's tariff or the table's own."""
    started = start_game(access, BOSTON, body.id, body.players, lambda context: start(context, body), body.name)
    return ledger(started.state, started.position, started.localizer)


@needs(Right.READ)
def list_boston(access: Access[Club], *, after: str | None = None, limit: int = PAGE) -> BostonList:
    """List the club's games of Boston, oldest first."""
    return BostonList(*summaries(access, BOSTON, after, limit), access.position)


@needs(Right.READ)
def get_boston_totals(access: Access[Club]) -> GameTotals:
    """Read what each player has won or lost over all games of Boston, in fiches."""
    return club_totals(access, BOSTON)


@needs(Right.READ)
def get_boston_rules(access: Access[Boston]) -> BostonTariff:
    return access.state.rules
