"""The actors whose receipts are a club's. The host's receipts do not say which club they are of."""

from collections.abc import Iterable

from domain.club.state import Club
from domain.season.state import Season
from journal.streams import Stream


def actors_of(club: Club, tables: Iterable[str]) -> set[str]:
    return {*(f"{one.role}:{one.id}" for one in club.tokens.values()), *(f"table:{club.id}/{one}" for one in tables)}


def tables_of(season: Stream[Season]) -> set[str]:
    """As `season/boompje`: those that are there, and those that wrote before their round was taken back."""
    wrote = {one.actor.partition("/")[2] for one in season.records() if one.actor.startswith("table:")}
    return wrote | {f"{season.state.id}/{number}" for number in season.state.boompjes}
