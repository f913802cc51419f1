"""The topics of corrections and disputes."""

from domain.corrections import Corrected
from domain.league.events import corrections as e
from journal.mapper import Topics, Version
from service.topics.league.rules_v1 import RulesV1


class RulesAmendedV1(Corrected, frozen=True):
    rules: RulesV1


TOPICS: Topics = {
    "line.replaced.v1": e.LineReplaced,
    "line.voided.v1": e.LineVoided,
    "line.inserted.v1": e.LineInserted,
    "totals.replaced.v1": e.TotalsReplaced,
    "boompje.voided.v1": e.BoompjeVoided,
    "boompje.restored.v1": e.BoompjeRestored,
    "boompje.reopened.v1": e.BoompjeReopened,
    "boompje.refinished.v1": e.BoompjeRefinished,
    "seat.corrected.v1": e.SeatCorrected,
    "draw_outs.corrected.v1": e.DrawOutsCorrected,
    "rules.amended.v1": Version.by_field_names(RulesAmendedV1, e.RulesAmended),
    "guest.corrected.v1": e.GuestCorrected,
    "result.corrected.v1": e.ResultCorrected,
    "dispute.raised.v1": e.DisputeRaised,
    "dispute.settled.v1": e.DisputeSettled,
}
