"""The topics of play at the tables."""

from domain.league.events import play as e
from journal.mapper import Topics

TOPICS: Topics = {
    "deal.recorded.v1": e.DealRecorded,
    "tiebreak_deal.recorded.v1": e.TiebreakDealRecorded,
    "penalty.recorded.v1": e.PenaltyRecorded,
    "totals.recorded.v1": e.TotalsRecorded,
    "boompje.finished.v1": e.BoompjeFinished,
    "scorekeeper.changed.v1": e.ScorekeeperChanged,
    "dames.noted.v1": e.DamesNoted,
    "result.imported.v1": e.ResultImported,
}
