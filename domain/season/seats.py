"""Seating a table and changing places, which draws and corrections both do."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from msgspec.structs import replace

from domain.season.boompje import Boompje
from domain.season.state import Round, Season
from domain.wiezen.entries import reseated


def change_boompje(season: Season, number: int, **changes: Any) -> None:
    season.boompjes[number] = replace(season.boompjes[number], **changes)


def seat_tables(season: Season, drawn: Round, tables: Mapping[int, tuple[int, ...]], position: int) -> None:
    """Adds tables to a round, each with its players under the number of its boompje."""
    day, round, seated = drawn.date, drawn.number, season.seated
    still_out = dict(drawn.drawn_out)
    for table, (number, players) in enumerate(tables.items(), len(drawn.boompjes) + 1):
        season.boompjes[number] = Boompje(number, day, round, table, players, season.rules, position)
        for member in players:
            seated[member] = (*seated.get(member, ()), number)
            still_out.pop(member, None)
    season.rounds[day, round] = replace(drawn, boompjes=(*drawn.boompjes, *tables), drawn_out=still_out)


def swap_places(
    season: Season, round: tuple[date, int] | None, pair: tuple[int, int], numbers: Sequence[int], position: int
) -> None:
    swap = {pair[0]: pair[1], pair[1]: pair[0]}
    for number in numbers:
        boompje = season.boompjes[number]
        players = tuple(swap.get(member, member) for member in boompje.players)
        lines = tuple(replace(line, entry=reseated(line.entry, swap), changed_at=position) for line in boompje.lines)
        change_boompje(season, number, players=players, lines=lines)
        _index_seats(season, number)
    if round:
        drawn = season.rounds[round]
        drawn_out = {swap.get(m, m): "by_hand" if m in swap else cause for m, cause in drawn.drawn_out.items()}
        season.rounds[round] = replace(drawn, drawn_out=drawn_out)


def _index_seats(season: Season, number: int) -> None:
    for member in season.boompjes[number].players:
        if number not in (seated := season.seated.get(member, ())):
            season.seated[member] = (*seated, number)
