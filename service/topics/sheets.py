"""The topics of play at the tables. A `.v1` line is a contract of the preset `club` at a table of four."""

from typing import Literal

from domain.core.facts import EventPart, TextRef
from domain.season.sheets.lines import (
    BoompjeFinished,
    DealRecorded,
    PenaltyRecorded,
    TiebreakDealRecorded,
    TotalsRecorded,
)
from domain.season.sheets.margin import DamesNoted, PassRenewed, ScorekeeperChanged
from domain.season.sheets.outbox import LinesHandedIn
from domain.wiezen.entries import Deal
from journal.mapper import Fields, Topics, Version

TrickContractV1 = Literal["vragen", "sol6", "sol5", "troel"]
FixedContractV1 = Literal["pico", "abondance", "miserie", "miserie_op_tafel", "solo_slim"]
ContractV1 = Literal[TrickContractV1, FixedContractV1, "dames"]


class TrickDealV1(EventPart, frozen=True, tag="tricks"):
    contract: TrickContractV1
    players: tuple[int, ...]
    tricks: int


class FixedDealV1(EventPart, frozen=True, tag="fixed"):
    contract: FixedContractV1
    won: tuple[int, ...]
    lost: tuple[int, ...]
    bid: int | None


class CatchV1(EventPart, frozen=True):
    member: int
    dames: int


class DamesDealV1(EventPart, frozen=True, tag="dames"):
    contract: Literal["dames"]
    caught: tuple[CatchV1, ...]


class PenaltyV1(EventPart, frozen=True, tag="penalty"):
    kind: Literal[
        "revoke",
        "other_fault",
        "missing_card",
        "miscount",
        "dame_withheld",
        "troel_unannounced",
        "trump_announced_early",
    ]
    players: tuple[int, ...]
    during: ContractV1 | None
    ends_deal: bool
    note: TextRef | None


DealV1 = TrickDealV1 | FixedDealV1 | DamesDealV1
EntryV1 = DealV1 | PenaltyV1


class DealRecordedV1(EventPart, frozen=True):
    boompje: int
    line: int
    entry: DealV1


class PenaltyRecordedV1(EventPart, frozen=True):
    boompje: int
    line: int
    entry: PenaltyV1
    before: int | None


class DealRecordedV2(EventPart, frozen=True):
    boompje: int
    line: int
    entry: Deal


def with_todays_entry(event: Fields) -> Fields:
    """The dames were once the only thing to catch."""
    entry = event["entry"]
    if entry["type"] != "dames":
        return event
    caught = [{"member": one["member"], "count": one["dames"]} for one in entry["caught"]]
    return event | {"entry": entry | {"type": "catches", "caught": caught}}


TOPICS: Topics = {
    "deal.recorded.v1": Version(DealRecordedV1, DealRecorded, with_todays_entry),
    "deal.recorded.v2": Version(DealRecordedV2, DealRecorded),
    "deal.recorded.v3": DealRecorded,
    "tiebreak_deal.recorded.v1": Version(DealRecordedV1, TiebreakDealRecorded, with_todays_entry),
    "tiebreak_deal.recorded.v2": Version(DealRecordedV2, TiebreakDealRecorded),
    "tiebreak_deal.recorded.v3": TiebreakDealRecorded,
    "penalty.recorded.v1": Version(PenaltyRecordedV1, PenaltyRecorded, with_todays_entry),
    "penalty.recorded.v2": PenaltyRecorded,
    "totals.recorded.v1": TotalsRecorded,
    "boompje.finished.v1": BoompjeFinished,
    "scorekeeper.changed.v1": ScorekeeperChanged,
    "dames.noted.v1": DamesNoted,
    "pass.renewed.v1": PassRenewed,
    "lines.handed_in.v1": LinesHandedIn,
}
