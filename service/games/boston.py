"""Starting Boston."""

from domain.boston.forms import BostonForm
from domain.boston.game import Boston, start
from domain.club.state import Club
from projections.games.boston import BostonLedger, ledger
from projections.games.totals import GameSummary, GameTotals
from projections.voice import View
from service.calls import Call
from service.games.listing import club_totals, summaries
from service.paging import PAGE
from service.rights import Right, needs
from service.topics.games import BOSTON
from service.visits import Visit, visit_book


class BostonList(View, frozen=True):
    boston: list[GameSummary]
    next: str | None
    position: int


def visit_boston(call: Call, club: str, game: str) -> Visit[Boston]:
    return visit_book(call, BOSTON, club, game)


@needs(Right.SCORE)
def start_boston(visit: Visit[Club], body: BostonForm) -> BostonLedger:
    """Start a game of Boston, with the book's tariff or the table's own."""
    started = visit.start_book(BOSTON, body.id, lambda context: start(context, body))
    return ledger(started.state, started.position, started.voice)


@needs(Right.READ)
def list_boston(visit: Visit[Club], *, after: str | None = None, limit: int = PAGE) -> BostonList:
    """List the club's games of Boston, oldest first."""
    return BostonList(*summaries(visit, BOSTON, after, limit), visit.position)


@needs(Right.READ)
def get_boston_totals(visit: Visit[Club]) -> GameTotals:
    """Read what each player has won or lost over all games of Boston, in fiches."""
    return club_totals(visit, BOSTON)
