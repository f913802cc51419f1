"""What only a file holds: a whole season's sheets or entries at once, without paging."""

import datetime as dt
from typing import NamedTuple

from domain.wiezen.tariff import Tariff
from projections.kas.book import KasLine, kas_book
from projections.season.sheets.boompje import BoompjeView, boompje_views
from service.core.rights import Right, needs
from service.kas.reading import read_book
from service.season.seasons import SeasonAccess


class AllSheets(NamedTuple):
    sheets: list[BoompjeView]
    tariff: Tariff


@needs(Right.RESULTS)
def all_sheets(access: SeasonAccess, through: dt.date | None) -> AllSheets:
    """Those in force in the order of play, the open ones and the tiebreak too."""
    season = access.state
    wanted = [one for one in season.boompjes.values() if not one.void and one.date <= (through or dt.date.max)]
    wanted.sort(key=lambda one: (one.date, one.tiebreak is not None, one.round, one.table))
    return AllSheets(boompje_views(season, wanted, access.position, access.localizer), season.rules.tariff)


@needs(Right.READ)
def all_kas_lines(access: SeasonAccess, through: dt.date | None) -> list[KasLine]:
    return kas_book(read_book(access), None, through).entries
