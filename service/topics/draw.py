"""The topics of seating the players."""

from domain.season.draw.rounds import PlayerDrawnOut, PlayersSwapped, RoundDrawn, RoundWithdrawn, TableAdded
from domain.season.draw.tables import TableFixed
from journal.mapper import Topics

TOPICS: Topics = {
    "table.fixed.v1": TableFixed,
    "round.drawn.v1": RoundDrawn,
    "player.drawn_out.v1": PlayerDrawnOut,
    "round.withdrawn.v1": RoundWithdrawn,
    "table.added.v1": TableAdded,
    "players.swapped.v1": PlayersSwapped,
}
