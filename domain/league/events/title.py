"""A tiebreak is known by its `leaders`: it holds for as long as exactly they are tied for first."""

import datetime as dt

from domain.facts import BoompjeNumber, Event, EventPart, MemberNumber, TextRef


class TitleEvent(Event, frozen=True): ...


class SeasonFinished(TitleEvent, frozen=True): ...


class SeasonReopened(TitleEvent, frozen=True):
    reason: TextRef


class TiebreakTable(EventPart, frozen=True):
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]
    contenders: tuple[MemberNumber, ...]


class TiebreakDrawn(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    stage: int
    date: dt.date
    deals: int
    seed: int
    tables: tuple[TiebreakTable, ...]


class TiebreakPostponed(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    date: dt.date
    boompjes: tuple[BoompjeNumber, ...]  # the tables, still without a line, that move with it


class ContenderForfeited(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    member: MemberNumber
    stage: int
    boompje: BoompjeNumber | None  # none before the stage is drawn
    deals_played: int
    reason: TextRef | None


class ForfeitWithdrawn(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    member: MemberNumber


AnyTitleEvent = (
    SeasonFinished | SeasonReopened | TiebreakDrawn | TiebreakPostponed | ContenderForfeited | ForfeitWithdrawn
)
