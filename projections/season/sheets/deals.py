"""Every line of a sheet as tidy data: a row for each player, and one fact in each column."""

import datetime as dt
from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.season.boompje import Boompje, Status
from domain.wiezen.entries import Entry, FixedDeal, Penalty, TrickDeal
from domain.wiezen.scoring import PerSeat, declarers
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
        played = _played(boompje.rules.tariff, entry)
        made = dict(declarers(boompje.rules.tariff, entry) if isinstance(entry, TrickDeal | FixedDeal) else ())
        for member, name, score, caught in zip(boompje.players, names, scores, dames, strict=True):
            role = "declarer" if member in made else _role(entry, member)
            yield DealRow(*where, line, *played, member, name, role, made.get(member), score, caught, *sheet)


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


def _role(entry: Entry | None, member: int) -> Role:
    if isinstance(entry, Penalty) and member in entry.players:
        return "offender"
    if entry and member == entry.sat_out:
        return "sat_out"
    return "defender" if isinstance(entry, TrickDeal | FixedDeal) else "player"
