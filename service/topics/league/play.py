"""The topics of play at the tables."""

import datetime as dt
from fractions import Fraction

from domain.facts import EventPart
from domain.league.events import play as e
from journal.mapper import Topics
from service.topics.league import entries_v1
from service.topics.league.points import ExactText, from_twelfths, in_twelfths
from service.topics.versions import with_field


class DealRecordedV1(EventPart, frozen=True):
    boompje: int
    line: int
    entry: entries_v1.DealV1


class PenaltyRecordedV1(EventPart, frozen=True):
    boompje: int
    line: int
    entry: entries_v1.PenaltyV1
    before: int | None


class ResultImportedV1(EventPart, frozen=True):
    result: int
    date: dt.date
    round: int
    member: int
    twelfths: int
    dames: int


class ResultImportedV2(EventPart, frozen=True):
    result: int
    date: dt.date
    round: int
    member: int
    points: ExactText
    dames: int


_ENTRY_V1 = ("entry", entries_v1.upcast, entries_v1.downcast)

TOPICS: Topics = {
    "deal.recorded.v1": with_field(DealRecordedV1, e.DealRecorded, *_ENTRY_V1),
    "deal.recorded.v2": e.DealRecorded,
    "tiebreak_deal.recorded.v1": with_field(DealRecordedV1, e.TiebreakDealRecorded, *_ENTRY_V1),
    "tiebreak_deal.recorded.v2": e.TiebreakDealRecorded,
    "penalty.recorded.v1": with_field(PenaltyRecordedV1, e.PenaltyRecorded, *_ENTRY_V1),
    "penalty.recorded.v2": e.PenaltyRecorded,
    "totals.recorded.v1": e.TotalsRecorded,
    "boompje.finished.v1": e.BoompjeFinished,
    "scorekeeper.changed.v1": e.ScorekeeperChanged,
    "dames.noted.v1": e.DamesNoted,
    "pass.renewed.v1": e.PassRenewed,
    "lines.handed_in.v1": e.LinesHandedIn,
    "result.imported.v1": with_field(ResultImportedV1, e.ResultImported, "twelfths", from_twelfths, in_twelfths),
    "result.imported.v2": with_field(ResultImportedV2, e.ResultImported, "points", Fraction, str),
}
