"""The topics of corrections and disputes."""

from fractions import Fraction

from domain.corrections import CorrectionInfo
from domain.facts import EventPart
from domain.league.events import corrections as e
from journal.mapper import Topics
from service.topics.league import entries_v1, rules_v1, rules_v2
from service.topics.league.points import ExactText, from_twelfths, in_twelfths
from service.topics.versions import with_field


class CorrectedV1(EventPart, frozen=True):
    correction: CorrectionInfo


class RulesAmendedV1(CorrectedV1, frozen=True):
    rules: rules_v1.RulesV1


class RulesAmendedV2(CorrectedV1, frozen=True):
    rules: rules_v2.RulesV2


class LineReplacedV1(CorrectedV1, frozen=True):
    boompje: int
    line: int
    entry: entries_v1.EntryV1


class LineInsertedV1(LineReplacedV1, frozen=True):
    before: int | None


class ResultCorrectedV1(CorrectedV1, frozen=True):
    result: int
    member: int
    twelfths: int
    dames: int
    void: bool


class ResultCorrectedV2(CorrectedV1, frozen=True):
    result: int
    member: int
    points: ExactText
    dames: int
    void: bool


_ENTRY_V1 = ("entry", entries_v1.upcast, entries_v1.downcast)

TOPICS: Topics = {
    "line.replaced.v1": with_field(LineReplacedV1, e.LineReplaced, *_ENTRY_V1),
    "line.replaced.v2": e.LineReplaced,
    "line.voided.v1": e.LineVoided,
    "line.inserted.v1": with_field(LineInsertedV1, e.LineInserted, *_ENTRY_V1),
    "line.inserted.v2": e.LineInserted,
    "totals.replaced.v1": e.TotalsReplaced,
    "boompje.voided.v1": e.BoompjeVoided,
    "boompje.restored.v1": e.BoompjeRestored,
    "boompje.reopened.v1": e.BoompjeReopened,
    "boompje.refinished.v1": e.BoompjeRefinished,
    "seat.corrected.v1": e.SeatCorrected,
    "draw_outs.corrected.v1": e.DrawOutsCorrected,
    "rules.amended.v1": with_field(RulesAmendedV1, e.RulesAmended, "rules", rules_v1.upcast, rules_v1.downcast),
    "rules.amended.v2": with_field(RulesAmendedV2, e.RulesAmended, "rules", rules_v2.upcast, rules_v2.downcast),
    "guest.corrected.v1": e.GuestCorrected,
    "result.corrected.v1": with_field(ResultCorrectedV1, e.ResultCorrected, "twelfths", from_twelfths, in_twelfths),
    "result.corrected.v2": with_field(ResultCorrectedV2, e.ResultCorrected, "points", Fraction, str),
    "player.merged.v1": e.PlayerMerged,
    "player.unmerged.v1": e.PlayerUnmerged,
    "seat.handed_over.v1": e.SeatHandedOver,
    "import.undone.v1": e.ImportUndone,
    "dispute.raised.v1": e.DisputeRaised,
    "dispute.settled.v1": e.DisputeSettled,
}
