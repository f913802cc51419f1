"""The topics of the end of a season."""

from domain.season.title import (
    ContenderForfeited,
    ForfeitWithdrawn,
    SeasonFinished,
    SeasonReopened,
    TiebreakDrawn,
    TiebreakPostponed,
)
from journal.mapper import Topics

TOPICS: Topics = {
    "season.finished.v1": SeasonFinished,
    "season.reopened.v1": SeasonReopened,
    "tiebreak.drawn.v1": TiebreakDrawn,
    "tiebreak.postponed.v1": TiebreakPostponed,
    "contender.forfeited.v1": ContenderForfeited,
    "forfeit.withdrawn.v1": ForfeitWithdrawn,
}
