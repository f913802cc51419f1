"""The topics of the end of a season."""

from domain.league.events import title as e
from journal.mapper import Topics

TOPICS: Topics = {
    "season.finished.v1": e.SeasonFinished,
    "season.reopened.v1": e.SeasonReopened,
    "tiebreak.drawn.v1": e.TiebreakDrawn,
    "tiebreak.postponed.v1": e.TiebreakPostponed,
    "contender.forfeited.v1": e.ContenderForfeited,
    "forfeit.withdrawn.v1": e.ForfeitWithdrawn,
}
