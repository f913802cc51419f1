"""What only a file holds: all sheets, deals or entries at once, without paging."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from domain.club.seasons import seasons_in_use
from domain.core.refusals import NotFound
from domain.season.boompje import Boompje
from domain.season.state import Season
from domain.wiezen.tariff import Tariff
from projections.kas.book import KasLine, kas_book
from projections.season.sheets.boompje import BoompjeView, boompje_views
from projections.season.sheets.deals import DealRow, deal_rows
from service.core.access import ClubAccess
from service.core.rights import Right, needs
from service.kas.reading import read_book
from service.season.seasons import SeasonAccess
from service.topics.club import stream_address
from service.topics.season import SEASON


class AllSheets(NamedTuple):
    sheets: list[BoompjeView]
    tariff: Tariff


@needs(Right.RESULTS)
def all_sheets(access: SeasonAccess, through: dt.date | None) -> AllSheets:
    """Those in force in the order of play, the open ones and the tiebreak too."""
    season = access.state
    sheets = boompje_views(season, _in_force(season, through), access.position, access.localizer)
    return AllSheets(sheets, season.rules.tariff)


@needs(Right.RESULTS)
def all_deals(access: ClubAccess, season: str | None) -> Iterator[DealRow]:
    """Of one season, or of all that were not put away. Each is let go before the next is read."""
    if season not in (None, *access.state.stream_ids(SEASON.name)):
        raise NotFound("not_found", "The club has no such season or game.", field="season")
    # Ids such as 2025 come last, or a reader that guesses from the first rows would take the column for numbers.
    for slug in [season] if season else sorted(seasons_in_use(access.state), key=str.isdigit):
        address = stream_address(SEASON, access.state.id, slug)
        for boompje in _in_force(access.request.runtime.journal.load_in_passing(address).state):
            yield from deal_rows(slug, boompje, access.localizer)


def _in_force(season: Season, through: dt.date | None = None) -> list[Boompje]:
    wanted = (one for one in season.boompjes.values() if not one.void and one.date <= (through or dt.date.max))
    return sorted(wanted, key=lambda one: (one.date, one.tiebreak is not None, one.round, one.table))


@needs(Right.READ)
def all_kas_lines(access: SeasonAccess, through: dt.date | None) -> list[KasLine]:
    return kas_book(read_book(access), None, through).entries
