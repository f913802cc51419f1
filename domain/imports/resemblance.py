"""Rows that the season seems to have already, though under another date or without the name."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from domain.club.directory import Directory, bare_letters
from domain.core.messages import Caution, Who, say
from domain.imports.rows import ResultRow, Seat, Table
from domain.imports.stored import Stored, earned
from domain.season.boompje import Boompje
from domain.season.points import Points

# Fewer equal results than this, or a smaller part of the day's, may well be chance.
_LEAST_RESULTS = 4
_LEAST_PART = Fraction(3, 4)


def recognise_erased(directory: Directory, stored: Stored, rows: Sequence[ResultRow]) -> list[Caution]:
    """An unknown name is an erased member's if they have every one of its rows, so that nothing new is theirs."""
    erased = [number for number in directory.numbers if number not in directory.names]
    by_name: dict[str, list[ResultRow]] = defaultdict(list)
    for row in rows if erased else ():
        if row.name and row.number is None:
            by_name[row.name].append(row)
    cautions = []
    for name, own in by_name.items():
        if directory.fitting(name) or directory.chosen(name) is not None:
            continue
        if member := next((one for one in erased if all(_has(stored, one, row) for row in own)), None):
            erased.remove(member)
            directory.choose(name, member)
            message = say(
                "Row {row} was taken for {member}, whose name was erased and who has these results already.",
                row=own[0].at.row,
                member=Who(member),
            )
            cautions.append(Caution("erased_member", message))
    return cautions


def recognise_first_names(directory: Directory, rows: Sequence[ResultRow]) -> list[Caution]:
    """Only in a file without whole names, and if every one fits one member: else a stranger may be among them."""
    names = dict.fromkeys(row.name for row in rows if row.name and row.number is None)
    if any(" " in name and directory.called(name) for name in names):
        return []
    bearers = defaultdict(list)
    for member, name in directory.names.items():
        for word in set(map(bare_letters, name.split())):
            bearers[word].append(member)
    unknown = (name for name in names if not directory.fitting(name) and directory.chosen(name) is None)
    meant = {name: bearers[bare_letters(name)] for name in unknown}
    if any(len(members) != 1 for members in meant.values()):
        return []
    for name, (member,) in meant.items():
        directory.choose(name, member)
    return [
        Caution("first_name", say("“{name}” was taken for {member}.", name=name, member=Who(member)))
        for name, (member,) in meant.items()
    ]


def _has(stored: Stored, member: int, row: ResultRow) -> bool:
    held = stored.of(Seat(row.date, row.round, member, row)) if row.date and row.round else None
    if not (held and (result := earned(held, member))):
        return False
    if row.points_only:
        return result.points == row.points
    return isinstance(held, Boompje) and held.played[member].score == row.score


def under_another_date(
    stored: Stored, in_file: Sequence[Seat], tables: Sequence[Table], points: Sequence[Seat]
) -> Iterator[Caution]:
    """What the file lists on the old date too was not moved from there."""
    listed = {(seat.date, seat.round, seat.member) for seat in in_file}
    sheets: dict[frozenset[tuple[int, int | None]], dt.date] = {}
    results: dict[tuple[int, int, Points | None], list[dt.date]] = defaultdict(list)
    for day, round, member, held in stored.in_force() if tables or points else ():
        if (day, round, member) not in listed and (result := earned(held, member)):
            results[round, member, result.points].append(day)
            if isinstance(held, Boompje):
                sheets[frozenset(zip(held.players, held.scores, strict=True))] = day
    moved = {
        (table[0].date, old)
        for table in tables
        if (old := sheets.get(frozenset((seat.member, seat.row.score) for seat in table)))
    }
    new = Counter(seat.date for seat in points)
    same = Counter((seat.date, old) for seat in points for old in results[seat.round, seat.member, seat.row.points])
    moved |= {pair for pair, count in same.items() if count >= _LEAST_RESULTS and count >= _LEAST_PART * new[pair[0]]}
    for day, old in sorted(moved):
        message = say(
            "The season has results of {date} already, under {other}. "
            "Imported again, they count twice, and so do their dames and payments.",
            date=day,
            other=old,
        )
        yield Caution("same_results", message)
