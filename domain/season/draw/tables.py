"""Who sits at which table: the club's way of seating, and members with a fixed table."""

import datetime as dt
from collections.abc import Iterator, Sequence
from random import Random
from typing import Self

from domain.club.context import Context
from domain.core import glossary
from domain.core.facts import Event, Form, MemberNumber, Part, Recorded
from domain.core.messages import Message, Who, say, say_count
from domain.core.refusals import Conflict, check_range
from domain.season import parts
from domain.season.draw.draw_outs import turn_at_five
from domain.season.draw.seating import Room, Table, seat_by_lot, seat_by_rank, seat_spread
from domain.season.standings.ranking import standings
from domain.season.state import Season, SeasonEvent

MAX_TABLES = 250


class FixedTableForm(Form, frozen=True):
    table: glossary.Table


class TableFixed(SeasonEvent, frozen=True):
    """Every draw by lot puts this member at this table. None lets them go again."""

    member: MemberNumber
    table: int | None

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.fixed_tables.pop(self.member, None)
        if self.table:
            season.fixed_tables[self.member] = self.table

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.fixed_table(self.member)

    def in_words(self) -> Message:
        if self.table is None:
            return say("{member} no longer has a fixed table.", member=Who(self.member))
        return say("{member} always sits at table {table}.", member=Who(self.member), table=self.table)


def fix_table(season: Season, context: Context, member: int, form: FixedTableForm) -> list[Event]:
    context.check_players([member], "member")
    check_range("table", form.table, 1, MAX_TABLES)
    if season.fixed_tables.get(member) == form.table:
        return []
    if list(season.fixed_tables.values()).count(form.table) >= 4:
        raise Conflict("table_full", "Table {table} has four fixed players already.", field="table", table=form.table)
    return [TableFixed(member, form.table)]


def free_table(season: Season, context: Context, member: int) -> list[Event]:
    context.member(member)
    return [TableFixed(member, None)] if member in season.fixed_tables else []


def seat(
    season: Season, context: Context, date: dt.date, round: int, players: Sequence[int], lot: Random
) -> list[Table]:
    """`players` are those who were not drawn out."""
    tables, fives = divmod(len(players), 4)
    room = Room(fives, fixed=_fixed_today(season, context, players, tables))
    if season.rules.seating == "standings" and (ranks := _ranks(season, context, date)):
        return seat_by_rank(players, ranks, lot, room)
    if fives:
        seats = 5 * fives - sum(table >= tables - fives for table in room.fixed.values())
        free = [member for member in players if member not in room.fixed]
        room = room._replace(at_five=turn_at_five(season, date, round, free, seats, lot))
    if season.rules.seating != "spread":
        return seat_by_lot(players, lot, room)
    played = list(season.league_boompjes())
    today = (one.players for one in played if one.date == date)
    return seat_spread(players, (one.players for one in played), lot, room, today)


def _fixed_today(season: Season, context: Context, players: Sequence[int], tables: int) -> dict[int, int]:
    fixed = {member: season.fixed_tables[member] for member in players if member in season.fixed_tables}
    for member, table in fixed.items():
        if table > tables:
            message = say(
                "There is no table {table}, so {member} is drawn like the others.", table=table, member=Who(member)
            )
            context.warn("fixed_table_missing", message)
    return {member: table - 1 for member, table in fixed.items() if table <= tables}


def _ranks(season: Season, context: Context, date: dt.date) -> dict[int, int]:
    if missing := len(season.missing_sheets(date)):
        message = say_count(
            "The tables follow the standings, and {count} sheet is not in yet.",
            "The tables follow the standings, and {count} sheets are not in yet.",
            missing,
        )
        context.warn("sheets_missing", message)
    return {row.member: row.rank for row in standings(season, date)}
