"""Starting Kratzen, its stakes, and who sits at the table."""

from domain.club.state import Club
from domain.kratzen import table
from domain.kratzen.forms import KratzenForm, KratzenJoinForm, KratzenStakesForm
from domain.kratzen.game import Kratzen
from projections.games.kratzen import KratzenLedger, ledger
from projections.games.totals import GameSummary, GameTotals
from projections.voice import View
from service.calls import Call
from service.games.listing import club_totals, summaries
from service.paging import PAGE
from service.rights import Right, needs
from service.topics.games import KRATZEN
from service.visits import Visit, visit_book


class KratzenList(View, frozen=True):
    kratzen: list[GameSummary]
    next: str | None
    position: int


def visit_kratzen(call: Call, club: str, game: str) -> Visit[Kratzen]:
    return visit_book(call, KRATZEN, club, game)


@needs(Right.SCORE)
def start_kratzen(visit: Visit[Club], body: KratzenForm) -> KratzenLedger:
    """Start a game of Kratzen."""
    return _ledger(visit.start_book(KRATZEN, body.id, lambda context: table.start(context, body)))


@needs(Right.READ)
def list_kratzen(visit: Visit[Club], *, after: str | None = None, limit: int = PAGE) -> KratzenList:
    """List the club's games of Kratzen, oldest first."""
    return KratzenList(*summaries(visit, KRATZEN, after, limit), visit.position)


@needs(Right.READ)
def get_kratzen_totals(visit: Visit[Club]) -> GameTotals:
    """Read what each player has won or lost over all games of Kratzen, in Rappen."""
    return club_totals(visit, KRATZEN)


@needs(Right.SCORE)
def announce_kratzen_stakes(visit: Visit[Kratzen], body: KratzenStakesForm) -> KratzenLedger:
    """Announce a new ante or Pfloisch limit, from the next deal on."""
    return _ledger(visit.write(lambda game, _: table.announce_stakes(game, body)).after)


@needs(Right.SCORE)
def join_kratzen(visit: Visit[Kratzen], body: KratzenJoinForm) -> KratzenLedger:
    """Seat a player, from the next deal on."""
    return _ledger(visit.write(lambda game, context: table.join(game, context, body)).after)


@needs(Right.SCORE)
def leave_kratzen(visit: Visit[Kratzen], member: int) -> KratzenLedger:
    """Let a player leave the table.

    They keep their balance, and have no claim on the pot.
    """
    return _ledger(visit.write(lambda game, _: table.leave(game, member)).after)


def _ledger(visit: Visit[Kratzen]) -> KratzenLedger:
    return ledger(visit.state, visit.position, visit.voice)
