"""What a line of a score sheet says: a deal or a penalty, with every default filled in."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from domain.core.facts import EventPart, MemberNumber, TextRef
from domain.core.messages import Message, say

PenaltyKind = Literal[
    "revoke", "other_fault", "missing_card", "miscount", "dame_withheld", "troel_unannounced", "trump_announced_early"
]

PENALTY_NAMES: dict[PenaltyKind, Message] = {
    "revoke": say("Revoke"),
    "other_fault": say("Other fault"),
    "missing_card": say("Missing card"),
    "miscount": say("Miscount"),
    "dame_withheld": say("Dame withheld"),
    "troel_unannounced": say("Troel not announced"),
    "trump_announced_early": say("Trump announced too early"),
}


class BaseEntry(EventPart, frozen=True, kw_only=True):
    sat_out: MemberNumber | None = None  # at a table of five


class TrickDeal(BaseEntry, frozen=True, tag="tricks"):
    contract: str
    players: tuple[MemberNumber, ...]  # the bidder first
    tricks: int
    bid: int | None = None  # none where the contract had only one


class FixedDeal(BaseEntry, frozen=True, tag="fixed"):
    contract: str
    won: tuple[MemberNumber, ...]
    lost: tuple[MemberNumber, ...]
    bid: int | None


class Caught(EventPart, frozen=True):
    member: MemberNumber
    count: int


class CatchDeal(BaseEntry, frozen=True, tag="catches"):
    contract: str
    caught: tuple[Caught, ...]


class PassedDeal(BaseEntry, frozen=True, tag="pass"):
    contract: str


class FreeDeal(BaseEntry, frozen=True, tag="free"):
    contract: str
    scores: tuple[int, ...]  # in seat order


class Penalty(BaseEntry, frozen=True, tag="penalty"):
    kind: PenaltyKind
    players: tuple[MemberNumber, ...]
    during: str | None
    ends_deal: bool
    note: TextRef | None


Deal = TrickDeal | FixedDeal | CatchDeal | PassedDeal | FreeDeal
Entry = Deal | Penalty


def ends_deal(entry: Entry) -> bool:
    """Whether it takes the place of one of the boompje's deals."""
    return entry.ends_deal if isinstance(entry, Penalty) else not isinstance(entry, PassedDeal)


def reseated(entry: Entry, swap: Mapping[int, int]) -> Entry:
    """The same line, with other members in the seats."""

    def swapped(members: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(swap.get(member, member) for member in members)

    if entry.sat_out is not None:
        entry = replace(entry, sat_out=swap.get(entry.sat_out, entry.sat_out))
    match entry:
        case FixedDeal():
            return replace(entry, won=swapped(entry.won), lost=swapped(entry.lost))
        case CatchDeal():
            caught = (Caught(swap.get(one.member, one.member), one.count) for one in entry.caught)
            return replace(entry, caught=tuple(caught))
        case TrickDeal() | Penalty():
            return replace(entry, players=swapped(entry.players))
    return entry
