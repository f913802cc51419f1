"""Starting Kratzen, its stakes, and who sits at the table."""

from typing import Annotated

from domain.club.state import Club
from domain.core.fields import about
from domain.core.glossary import Position
from domain.core.staleness import everything
from domain.games.kratzen import table
from domain.games.kratzen.forms import KratzenForm, KratzenJoinForm, KratzenStakesForm, KratzenTableMend
from domain.games.kratzen.game import Kratzen
from domain.games.kratzen.mending import mend_table
from projections.core.views import View
from projections.games.kratzen import KratzenLedger, ledger
from projections.games.ledgers import GameLine
from projections.games.lines import GameDifference
from projections.games.totals import GameSummary
from service.core.access import Access, stream_access
from service.core.paging import PAGE
from service.core.request_context import RequestContext
from service.core.rights import Right, needs
from service.games.listing import ClubGames
from service.games.play import check_card, corrected
from service.games.starting import start_game
from service.topics.games import KRATZEN


class KratzenList(View, frozen=True):
    kratzen: list[GameSummary]
    next: Annotated[str | None, about("The `after` for the next page, or null on the last.")]
    position: Position


def kratzen_access(request: RequestContext, club: str, game: str) -> Access[Kratzen]:
    return stream_access(request, KRATZEN, club, game, check_card)


@needs(Right.SCORE)
def start_kratzen(access: Access[Club], body: KratzenForm) -> KratzenLedger:
    """Start a game of Kratzen."""
    started = start_game(access, KRATZEN, body, lambda context: table.start(context, body))
    return _ledger(started)


@needs(Right.OWN)
def list_kratzen(access: Access[Club], *, after: str | None = None, limit: int = PAGE) -> KratzenList:
    """List the club's games of Kratzen, oldest first. A member's card gets those that its holder plays in."""
    return KratzenList(*ClubGames(access, "kratzen").page(after, limit), access.position)


@needs(Right.SCORE)
def announce_kratzen_stakes(access: Access[Kratzen], body: KratzenStakesForm) -> KratzenLedger:
    """Announce a new ante or Pfloisch limit, from the next deal on."""
    return _ledger(access.write(everything, lambda game, _: table.announce_stakes(game, body)).after)


@needs(Right.SCORE)
def join_kratzen(access: Access[Kratzen], body: KratzenJoinForm) -> KratzenLedger:
    """Seat a player, from the next deal on."""
    return _ledger(access.write(everything, lambda game, context: table.join(game, context, body)).after)


@needs(Right.SCORE)
def leave_kratzen(access: Access[Kratzen], member: int) -> KratzenLedger:
    """Let a player leave the table.

    They keep their balance, and have no claim on the pot.
    """
    return _ledger(access.write(everything, lambda game, _: table.leave(game, member)).after)


@needs(Right.SCORE)
def mend_kratzen_table(access: Access[Kratzen], body: KratzenTableMend) -> GameDifference[GameLine]:
    """Mend a join, a leave or new stakes that were entered at the wrong moment.

    Each deal that changes gets a correction of its own, and `correction` is the first of them.
    """
    return corrected(access.write(everything, lambda game, context: mend_table(game, context, body)))


def _ledger(access: Access[Kratzen]) -> KratzenLedger:
    return ledger(access.state, access.position, access.localizer)
