"""The rows of a file of results, checked against each other and gathered into tables."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from domain.club.directory import Directory
from domain.core.messages import Message, Who, say, say_count
from domain.core.refusals import Flaw
from domain.core.uploads import Origin
from domain.season.boompje import imbalances
from domain.season.rules import Rulebook
from domain.wiezen.scoring import PerSeat


class ResultRow(NamedTuple):
    """One player's boompje: a card score at a table or, with `points_only`, the league points alone."""

    at: Origin
    date: dt.date | None
    round: int | None
    number: int | None
    name: str
    dames: int | None  # none when the file does not say
    table: str | None = None
    score: int | None = None
    points: Fraction | None = None
    points_only: bool = False
    legible: bool = True
    covers: Literal["boompje", "day", "day_or_boompje", "part_of_day"] = "boompje"  # what the points were earned in


class Seat(NamedTuple):
    """A row of which the player and the round are known."""

    date: dt.date
    round: int
    member: int
    row: ResultRow

    def flaw_of_player(self, code: str, message: Message) -> Flaw:
        return self.row.at.flaw("name" if self.row.name else "number", code, message)


Table = Sequence[Seat]

WHO_IS_MEANT = ("unknown_name", "ambiguous_name")  # the problems that a choice of names answers


def gather(
    rules: Rulebook, directory: Directory, rows: Sequence[ResultRow], flaws: list[Flaw]
) -> tuple[list[Table], list[Seat]]:
    """The whole tables, in order of play, and the points without a table. The rest adds to `flaws`."""
    seats = list(_seats(directory, rows, flaws))
    by_table: dict[tuple[dt.date, int, int, str], list[int]] = defaultdict(list)
    strays = set()
    for index, row in enumerate(rows):
        if row.points_only:
            continue
        if row.date and row.round and row.table:
            by_table[row.date, row.round, len(row.table), row.table].append(index)
        else:
            strays.add(index)
    tables: list[Table] = []
    for _, indexes in sorted(by_table.items()):
        table = [seat for index in indexes if (seat := seats[index])]
        if len(indexes) in rules.table_sizes and len(table) == len(indexes):
            tables.append(table)
        elif len(indexes) in rules.table_sizes:
            flaws += _sum_flaws(rules, [rows[index] for index in indexes])
        # A row whose place cannot be read has its own flaw, and is likely the one missing next to it.
        elif len(indexes) > 4 or strays.isdisjoint(range(indexes[0] - 1, min(indexes[-1], indexes[0] + 3) + 2)):
            flaws.append(_size_flaw(rules, [rows[index] for index in indexes]))
    return tables, [seat for seat in seats if seat and seat.row.points_only]


def _seats(directory: Directory, rows: Sequence[ResultRow], flaws: list[Flaw]) -> Iterator[Seat | None]:
    first_rows: dict[tuple[dt.date, int, int], ResultRow] = {}
    in_doubt: dict[tuple[int | None, str], Flaw] = {}  # one problem for a person, however many rows they have
    for row in rows:
        member = directory.identify(row.at, row.number, row.name) if row.number or row.name else None
        if isinstance(member, Flaw) and in_doubt.setdefault((row.number, row.name.casefold()), member) is member:
            flaws.append(member)
        if not (isinstance(member, int) and row.date and row.round):
            yield None
            continue
        seat, first = Seat(row.date, row.round, member, row), first_rows.setdefault((row.date, row.round, member), row)
        if first is not row:
            message = say(
                "{member} is in round {round} of {date} twice: also in row {row}.",
                member=Who(member),
                round=row.round,
                date=row.date,
                row=first.at.row,
            )
            flaws.append(seat.flaw_of_player("player_twice", message))
        yield seat if first is row and row.legible else None


def _size_flaw(rules: Rulebook, rows: Sequence[ResultRow]) -> Flaw:
    message = say_count(
        "Table {table} in round {round} of {date} has {count} player. {rule}",
        "Table {table} in round {round} of {date} has {count} players. {rule}",
        len(rows),
        table=rows[0].table,
        round=rows[0].round,
        date=rows[0].date,
        rule=say("A table has four or five.") if 5 in rules.table_sizes else say("A table has four."),
    )
    return rows[0].at.flaw("table", "table_not_four", message)


def _sum_flaws(rules: Rulebook, rows: Sequence[ResultRow]) -> list[Flaw]:
    """For a table that cannot be taken anyway, so that one reading of the problems is enough."""
    if not all(row.legible for row in rows):
        return []
    scores, dames = tuple(row.score or 0 for row in rows), tuple(row.dames or 0 for row in rows)
    return balance_flaws(rules, rows[0].at, scores, dames)


def balance_flaws(rules: Rulebook, at: Origin, scores: PerSeat, dames: PerSeat) -> list[Flaw]:
    return [
        at.flaw("score" if wrong.code == "scores_not_zero" else "dames", wrong.code, wrong.message)
        for wrong in imbalances(scores, dames, rules.zero_sum)
    ]
