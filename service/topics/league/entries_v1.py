"""A line as the `.v1` topics store it: a built-in contract at a table of four. These types never change."""

from typing import Literal, assert_never, get_args

from domain.facts import EventPart, TextRef
from domain.wiezen.entries import CatchDeal, Caught, Entry, FixedDeal, Penalty, TrickDeal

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

_TRICKS: dict[str, TrickContractV1] = {id: id for id in get_args(TrickContractV1)}
_FIXED: dict[str, FixedContractV1] = {id: id for id in get_args(FixedContractV1)}
_ANY: dict[str | None, ContractV1] = {id: id for id in get_args(ContractV1)}


def upcast(stored: EntryV1) -> Entry:
    match stored:
        case TrickDealV1():
            return TrickDeal(stored.contract, stored.players, stored.tricks)
        case FixedDealV1():
            return FixedDeal(stored.contract, stored.won, stored.lost, stored.bid)
        case DamesDealV1():
            return CatchDeal(stored.contract, tuple(Caught(one.member, one.dames) for one in stored.caught))
        case PenaltyV1():
            return Penalty(stored.kind, stored.players, stored.during, stored.ends_deal, stored.note)
        case _:
            assert_never(stored)


def downcast(entry: Entry) -> EntryV1 | None:
    match entry:
        case TrickDeal() if entry.contract in _TRICKS:
            return TrickDealV1(_TRICKS[entry.contract], entry.players, entry.tricks)
        case FixedDeal() if entry.contract in _FIXED:
            return FixedDealV1(_FIXED[entry.contract], entry.won, entry.lost, entry.bid)
        case CatchDeal(contract="dames"):
            return DamesDealV1("dames", tuple(CatchV1(one.member, one.count) for one in entry.caught))
        case Penalty():
            return PenaltyV1(entry.kind, entry.players, _ANY.get(entry.during), entry.ends_deal, entry.note)
    return None
