"""What a line of a score sheet says: a deal or a penalty, with every default filled in."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from domain.facts import EventPart, MemberNumber, TextRef
from domain.messages import Message, say
from domain.wiezen.tariff import Contract, FixedContract, TrickContract

PenaltyKind = Literal[
    "revoke", "other_fault", "missing_card", "miscount", "dame_withheld", "troel_unannounced", "trump_announced_early"
]

DAMES = 4

CONTRACT_NAMES: dict[Contract, Message] = {
    "vragen": say("Vragen en meegaan"),
    "sol6": say("Sol 6"),
    "sol5": say("Sol 5"),
    "pico": say("Pico"),
    "abondance": say("Abondance"),
    "miserie": say("Miserie"),
    "troel": say("Troel"),
    "miserie_op_tafel": say("Miserie op tafel"),
    "solo_slim": say("Solo-slim"),
    "dames": say("Voor de dames"),
}
PENALTY_NAMES: dict[PenaltyKind, Message] = {
    "revoke": say("Revoke"),
    "other_fault": say("Other fault"),
    "missing_card": say("Missing card"),
    "miscount": say("Miscount"),
    "dame_withheld": say("Dame withheld"),
    "troel_unannounced": say("Troel not announced"),
    "trump_announced_early": say("Trump announced too early"),
}


class TrickDeal(EventPart, frozen=True, tag="tricks"):
    contract: TrickContract
    players: tuple[MemberNumber, ...]
    tricks: int


class FixedDeal(EventPart, frozen=True, tag="fixed"):
    contract: FixedContract
    won: tuple[MemberNumber, ...]
    lost: tuple[MemberNumber, ...]
    bid: int | None  # for abondance


class Catch(EventPart, frozen=True):
    member: MemberNumber
    dames: int


class DamesDeal(EventPart, frozen=True, tag="dames"):
    contract: Literal["dames"]
    caught: tuple[Catch, ...]


class Penalty(EventPart, frozen=True, tag="penalty"):
    kind: PenaltyKind
    players: tuple[MemberNumber, ...]
    during: Contract | None
    ends_deal: bool
    note: TextRef | None


Deal = TrickDeal | FixedDeal | DamesDeal
Entry = Deal | Penalty


def ends_deal(entry: Entry) -> bool:
    return not isinstance(entry, Penalty) or entry.ends_deal


def reseated(entry: Entry, swap: Mapping[int, int]) -> Entry:
    """The same line, with other members in the seats."""

    def swapped(members: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(swap.get(member, member) for member in members)

    match entry:
        case FixedDeal():
            return replace(entry, won=swapped(entry.won), lost=swapped(entry.lost))
        case DamesDeal():
            return replace(entry, caught=tuple(Catch(swap.get(c.member, c.member), c.dames) for c in entry.caught))
    return replace(entry, players=swapped(entry.players))
