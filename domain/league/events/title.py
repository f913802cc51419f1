"""A tiebreak is known by its `leaders`: it holds for as long as exactly they are tied for first."""

import datetime as dt

from msgspec import Struct

from domain.facts import Event, TextRef


class TitleEvent(Event, frozen=True): ...


class SeasonFinished(TitleEvent, frozen=True): ...


class SeasonReopened(TitleEvent, frozen=True):
    reason: TextRef


class TiebreakTable(Struct, frozen=True):
    boompje: int
    players: tuple[int, ...]
    contenders: tuple[int, ...]


class TiebreakDrawn(TitleEvent, frozen=True):
    leaders: tuple[int, ...]
    stage: int
    date: dt.date
    deals: int
    seed: int
    tables: tuple[TiebreakTable, ...]


class TiebreakPostponed(TitleEvent, frozen=True):
    leaders: tuple[int, ...]
    date: dt.date
    boompjes: tuple[int, ...]  # the tables, still without a line, that move with it


class ContenderForfeited(TitleEvent, frozen=True):
    leaders: tuple[int, ...]
    member: int
    stage: int
    boompje: int | None  # none before the stage is drawn
    deals_played: int
    reason: TextRef | None


class ForfeitWithdrawn(TitleEvent, frozen=True):
    leaders: tuple[int, ...]
    member: int
