"""The topics of corrections, disputes and merges."""

from domain.core.corrections import CorrectionInfo
from domain.core.facts import EventPart
from domain.corrections.disputes import DisputeRaised, DisputeSettled
from domain.corrections.events import (
    BoompjeRefinished,
    BoompjeReopened,
    BoompjeRestored,
    BoompjeVoided,
    DrawOutsCorrected,
    GuestCorrected,
    LineInserted,
    LineReplaced,
    LineVoided,
    ResultCorrected,
    SeatCorrected,
    TotalsReplaced,
)
from domain.corrections.imports import ImportUndone
from domain.merging.season import PlayerMerged, PlayerUnmerged, SeatHandedOver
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
    "line.replaced.v1": Version(LineReplacedV1, LineReplaced, with_todays_entry),
    "line.replaced.v2": LineReplaced,
    "line.voided.v1": LineVoided,
    "line.inserted.v1": Version(LineInsertedV1, LineInserted, with_todays_entry),
    "line.inserted.v2": LineInserted,
    "totals.replaced.v1": TotalsReplaced,
    "boompje.voided.v1": BoompjeVoided,
    "boompje.restored.v1": BoompjeRestored,
    "boompje.reopened.v1": BoompjeReopened,
    "boompje.refinished.v1": BoompjeRefinished,
    "seat.corrected.v1": SeatCorrected,
    "draw_outs.corrected.v1": DrawOutsCorrected,
    "guest.corrected.v1": GuestCorrected,
    "result.corrected.v1": Version(ResultCorrectedV1, ResultCorrected, twelfths_as_points),
    "result.corrected.v2": Version(ResultCorrectedV2, ResultCorrected),
    "player.merged.v1": PlayerMerged,
    "player.unmerged.v1": PlayerUnmerged,
    "seat.handed_over.v1": SeatHandedOver,
    "import.undone.v1": ImportUndone,
    "dispute.raised.v1": DisputeRaised,
    "dispute.settled.v1": DisputeSettled,
}
