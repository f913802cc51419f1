"""The topics of seating the players."""

from domain.league.events import days as e
from journal.mapper import Topics

TOPICS: Topics = {
    "table.fixed.v1": e.TableFixed,
    "round.drawn.v1": e.RoundDrawn,
    "player.drawn_out.v1": e.PlayerDrawnOut,
    "round.withdrawn.v1": e.RoundWithdrawn,
    "table.added.v1": e.TableAdded,
    "players.swapped.v1": e.PlayersSwapped,
}
