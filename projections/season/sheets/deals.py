"""Every line of a sheet as tidy data: a row for each player, and one fact in each column."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.season.boompje import Boompje, Status
from domain.wiezen.entries import Entry, FixedDeal, Penalty, TrickDeal
from domain.wiezen.scoring import PerSeat
from domain.wiezen.tariff import PricedContract, Tariff, price_of
from projections.core.localizer import Localizer

Role = Literal["declarer", "defender", "offender", "sat_out", "player"]


class DealRow(NamedTuple):
    season: str
    date: dt.date
    round: int
    boompje: int
    line: int | None
    contract: str | None
    penalty: str | None
    bid: int | None
    tricks: int | None
    member: int
    name: str | None
    role: Role
    made: bool | None
    score: int
    dames: int
    status: Status
    tiebreak: bool


def deal_rows(season: str, boompje: Boompje, localizer: Localizer) -> Iterator[DealRow]:
    where = season, boompje.date, boompje.round, boompje.number
    sheet, names = (boompje.status, bool(boompje.tiebreak)), list(map(localizer.name, boompje.players))
    for line, entry, scores, dames in _lines(boompje):
        contract, penalty, bid, tricks = _played(boompje.rules.tariff, entry)
        for member, name, score, caught in zip(boompje.players, names, scores, dames, strict=True):
            role, made = _part(entry, bid, member)
            yield DealRow(*where, line, contract, penalty, bid, tricks, member, name, role, made, score, caught, *sheet)


def _lines(boompje: Boompje) -> Iterator[tuple[int | None, Entry | None, PerSeat, PerSeat]]:
    """They add up to the sheet: paper totals are a line, and a line after a tiebreak's decision scores nothing."""
    if boompje.totals:
        yield None, None, boompje.totals.scores, boompje.totals.dames
    for index, row in enumerate(boompje.rows):
        counts = not boompje.outcome or index < boompje.outcome.rows_counted
        scores = row.score.scores if counts else (0,) * len(boompje.players)
        yield row.line.number, row.line.entry, scores, row.score.dames


def _played(tariff: Tariff, entry: Entry | None) -> tuple[str | None, str | None, int | None, int | None]:
    if entry is None or isinstance(entry, Penalty):
        return None, entry.kind if entry else None, None, None
    contract = tariff.by_id[entry.contract]
    if not (isinstance(entry, TrickDeal | FixedDeal) and isinstance(contract, PricedContract)):
        return contract.id, None, None, None
    tricks = entry.tricks if isinstance(entry, TrickDeal) else None
    return contract.id, None, price_of(contract, entry.bid).bid, tricks


def _part(entry: Entry | None, bid: int | None, member: int) -> tuple[Role, bool | None]:
    """Made goes by the tricks, not by the score: a partner may lose without paying."""
    match entry:
        case TrickDeal() if member in entry.players:
            return "declarer", entry.tricks >= (bid or 0)
        case FixedDeal() if member in entry.won + entry.lost:
            return "declarer", member in entry.won
        case Penalty() if member in entry.players:
            return "offender", None
    if entry and member == entry.sat_out:
        return "sat_out", None
    return "defender" if isinstance(entry, TrickDeal | FixedDeal) else "player", None
