"""A season's play in full, for the exports: the standings, and every finished boompje of every player."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from domain.season.standings.ranking import Campaigns, campaigns
from domain.season.state import Season
from projections.core.localizer import Localizer, name_order
from projections.season.standings.players import PlayedView, played_views
from projections.season.standings.table import StandingsView, standings_of_campaigns


class SeatResult(NamedTuple):
    member: int
    name: str | None
    table: int | None  # none for a result that was imported as points only
    seat: int
    played: PlayedView


@dataclass(frozen=True)
class SeasonReport:
    """Its parts share one walk through the campaigns."""

    season: Season
    through: dt.date | None
    position: int
    hash: str
    localizer: Localizer

    @cached_property
    def standings(self) -> StandingsView:
        return standings_of_campaigns(
            self.season, self._campaigns, self.through, self.position, self.hash, self.localizer
        )

    @cached_property
    def played(self) -> dict[int, list[PlayedView]]:
        """By member, in order of play."""
        return played_views(self.season, self._campaigns, self.localizer)

    @property
    def seats(self) -> list[SeatResult]:
        """By round, table and seat. Results without a table follow their round's tables, by name."""
        seats = [self._seat(member, one) for member, campaign in self.played.items() for one in campaign]
        return sorted(seats, key=_order)

    @property
    def missing_sheets(self) -> int:
        return len(self.season.missing_sheets(self.through or dt.date.max))

    @property
    def open_disputes(self) -> int:
        return len(self.season.open_disputes())

    @cached_property
    def _campaigns(self) -> Campaigns:
        return campaigns(self.season, self.through or dt.date.max)

    def _seat(self, member: int, played: PlayedView) -> SeatResult:
        name = self.localizer.name(member)
        if played.boompje is None:
            return SeatResult(member, name, None, 0, played)
        boompje = self.season.boompjes[played.boompje]
        return SeatResult(member, name, boompje.table, boompje.players.index(member), played)


def _order(one: SeatResult) -> tuple[object, ...]:
    return (
        one.played.date,
        one.played.round,
        one.table is None,
        one.table,
        one.seat,
        name_order(one.name or ""),
        one.member,
    )
