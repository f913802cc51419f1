"""A line as a client would send it, so that it can be edited and sent back as a correction."""

from collections.abc import Mapping
from typing import assert_never

from domain.core.glossary import Deal, Member, Note, SatOut, Scores
from domain.core.messages import Message, say
from domain.wiezen.entries import (
    PENALTY_NAMES,
    CatchDeal,
    Entry,
    FixedDeal,
    FreeDeal,
    PassedDeal,
    Penalty,
    PenaltyKind,
    TrickDeal,
)
from domain.wiezen.headlines import played_by
from domain.wiezen.presets import name_of
from domain.wiezen.tariff import DAMES_ID, Tariff
from projections.core.views import View


class CatchView(View, frozen=True, omit_defaults=True):
    """`count` is there for anything but dames, and `dames` is then 0."""

    member: Member
    dames: int
    count: int | None = None


class WrittenEntry(View, frozen=True, omit_defaults=True, gc=False):
    """A deal, which has a `contract`, or a penalty, which has a `kind`. It can be sent back in a correction."""

    contract: str | None = None
    kind: PenaltyKind | None = None
    players: tuple[int, ...] | None = None
    tricks: int | None = None
    bid: int | None = None
    won: tuple[int, ...] | None = None
    lost: tuple[int, ...] | None = None
    caught: tuple[CatchView, ...] | None = None
    during: str | None = None
    ends_deal: bool | None = None
    note: Note | None = None
    deal: Deal | None = None
    scores: Scores | None = None
    sat_out: SatOut | None = None


def written_entry(entry: Entry, note: str | None = None) -> WrittenEntry:
    sat_out = entry.sat_out
    match entry:
        case TrickDeal():
            return WrittenEntry(
                entry.contract, players=entry.players, tricks=entry.tricks, bid=entry.bid, sat_out=sat_out
            )
        case FixedDeal():
            return WrittenEntry(
                entry.contract, bid=entry.bid, won=entry.won or None, lost=entry.lost or None, sat_out=sat_out
            )
        case CatchDeal():
            caught = tuple(
                CatchView(one.member, one.count) if entry.contract == DAMES_ID else CatchView(one.member, 0, one.count)
                for one in entry.caught
            )
            return WrittenEntry(entry.contract, caught=caught, sat_out=sat_out)
        case PassedDeal():
            return WrittenEntry(entry.contract, sat_out=sat_out)
        case FreeDeal():
            return WrittenEntry(entry.contract, scores=entry.scores, sat_out=sat_out)
        case Penalty():
            return WrittenEntry(
                None,
                entry.kind,
                entry.players,
                during=entry.during,
                ends_deal=entry.ends_deal,
                note=note,
                sat_out=sat_out,
            )
        case _:
            assert_never(entry)


def headline(what: Message | str, entry: WrittenEntry, names: Mapping[int, str]) -> Message:
    """What was played and by whom, which a line's explanation leaves out. `names` may hold short ones."""
    members = (*(entry.players or ()), *(entry.won or ()), *(entry.lost or ()))
    marks = ((one.member, "D" * one.dames or f"×{one.count}") for one in entry.caught or ())
    return played_by(what, members, marks, names)


def explained_headline(tariff: Tariff, entry: WrittenEntry, names: Mapping[int, str]) -> Message:
    """To stand before the explanation. That of a penalty begins with its name, which is not said twice."""
    return headline(say("Penalty") if entry.kind else called(tariff, entry), entry, names)


def called(tariff: Tariff, entry: WrittenEntry) -> Message:
    return PENALTY_NAMES[entry.kind] if entry.kind else name_of(tariff.by_id[entry.contract or ""])
