"""The topics of corrections, disputes and merges."""

from domain.core.corrections import CorrectionInfo
from domain.core.facts import EventPart
from domain.league.events import corrections as e
from journal.mapper import Topics, Version
from service.topics.imports import ExactText, twelfths_as_points
from service.topics.sheets import EntryV1, with_todays_entry


class CorrectedV1(EventPart, frozen=True):
    correction: CorrectionInfo


class LineReplacedV1(CorrectedV1, frozen=True):
    boompje: int
    line: int
    entry: EntryV1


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


TOPICS: Topics = {
    "line.replaced.v1": Version(LineReplacedV1, e.LineReplaced, with_todays_entry),
    "line.replaced.v2": e.LineReplaced,
    "line.voided.v1": e.LineVoided,
    "line.inserted.v1": Version(LineInsertedV1, e.LineInserted, with_todays_entry),
    "line.inserted.v2": e.LineInserted,
    "totals.replaced.v1": e.TotalsReplaced,
    "boompje.voided.v1": e.BoompjeVoided,
    "boompje.restored.v1": e.BoompjeRestored,
    "boompje.reopened.v1": e.BoompjeReopened,
    "boompje.refinished.v1": e.BoompjeRefinished,
    "seat.corrected.v1": e.SeatCorrected,
    "draw_outs.corrected.v1": e.DrawOutsCorrected,
    "guest.corrected.v1": e.GuestCorrected,
    "result.corrected.v1": Version(ResultCorrectedV1, e.ResultCorrected, twelfths_as_points),
    "result.corrected.v2": Version(ResultCorrectedV2, e.ResultCorrected),
    "player.merged.v1": e.PlayerMerged,
    "player.unmerged.v1": e.PlayerUnmerged,
    "seat.handed_over.v1": e.SeatHandedOver,
    "import.undone.v1": e.ImportUndone,
    "dispute.raised.v1": e.DisputeRaised,
    "dispute.settled.v1": e.DisputeSettled,
}
