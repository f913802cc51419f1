"""What an import added, or why it was refused."""

import datetime as dt
from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Any, NamedTuple

from domain.club.directory import Directory
from domain.club.emails import EmailChanged
from domain.club.members import MemberAdded
from domain.core.facts import Event
from domain.core.fields import about
from domain.core.glossary import (
    ACTOR,
    Code,
    Date,
    Detail,
    Guest,
    Member,
    Name,
    PointsExact,
    Position,
    RecordedAt,
    Round,
)
from domain.core.messages import Message, Money, say, say_count
from domain.core.refusals import Refusal
from domain.core.uploads import Plan, Upload, flaws_of
from domain.corrections.imports import days_of, payments_of
from domain.imports.rows import Seat
from domain.imports.stored import ResultImported
from domain.kas.entries import PaymentRecorded
from domain.season.calendar import DayAdded
from domain.season.draw.rounds import RoundDrawn, TableAdded
from domain.season.sheets.lines import BoompjeFinished
from domain.season.state import Import, Season
from projections.core.localizer import Localizer
from projections.core.views import ActorView, View, Warnings, WarningView
from projections.season.standings.table import StandingRow, StandingsView

FIRST_ROWS = 10
MAX_NAMES = 100


class FileProblem(View, frozen=True):
    """`row` counts as the spreadsheet does. `column` is the file's own heading, and `cell` is written as D5."""

    row: int | None
    column: str | None
    cell: str | None
    sheet: str | None
    code: Code
    detail: Detail


class ImportedMember(View, frozen=True):
    number: int
    name: Name | None
    guest: Guest


class ColumnView(View, frozen=True):
    """A choice names a column by its `label` or its `letter`. `chosen` is false where the heading gave the meaning."""

    letter: str
    label: Annotated[str, about("Its heading, or else its letter.")]
    meaning: str
    sample: list[str]
    note: Annotated[str | None, about("A remark on how it was read.")]
    chosen: bool


class NameView(View, frozen=True):
    """A name in the file that is not plainly one member's: whom it was taken for, and who else it may be."""

    name: Annotated[str, about("As the file has it.")]
    member: Member | None
    nearest: list[int]
    taken: Annotated[bool, about("Whether it is a member's own name, and so cannot be added.")]


class Reading(NamedTuple):
    columns: list[ColumnView]
    names: list[NameView]


class ImportedRow(View, frozen=True):
    """One player's boompje as it is stored. It has either a `score` or `points_exact`."""

    date: Date
    round: Round
    table: Annotated[str | None, about("The table's number in its round.")]
    member: Member
    name: Name | None
    score: int | None
    points_exact: PointsExact | None
    dames: int


class MembersImport(View, frozen=True):
    """`added` and `already_there` count rows, and `members` are those added. `emails` counts the addresses taken."""

    added: int
    already_there: int
    members: list[ImportedMember]
    ignored_columns: list[str]
    warnings: Warnings
    position: Position
    columns: list[ColumnView]
    names: list[NameView]
    emails: int


class SheetsImport(View, frozen=True):
    """`added` and `already_there` count rows: one player's boompje each.

    `boompjes` are those now finished, of which `filled` were drawn before. `results` have points only.
    `paid` is the sum of the `payments` booked, in cents. `standings` are the season's with this file in it.
    """

    added: int
    already_there: int
    boompjes: list[int]
    filled: list[int]
    results: list[int]
    days_added: list[dt.date]
    payments: int
    paid: int
    ignored_columns: list[str]
    warnings: Warnings
    position: Position
    columns: list[ColumnView]
    names: list[NameView]
    first_rows: list[ImportedRow]
    standings: list[StandingRow]


def reading(upload: Upload[Any], directory: Directory, may_be_new: bool, localizer: Localizer) -> Reading:
    columns = [
        ColumnView(
            one.letter, one.label, one.meaning, [*one.sample], localizer.say(one.note) if one.note else None, one.chosen
        )
        for one in upload.columns
    ]
    listed = dict.fromkeys((row.name, row.number) for row in upload.rows if row.name)
    names = (_doubtful(directory, name, number, may_be_new) for name, number in listed)
    first: dict[str, NameView] = {}
    for one in islice(filter(None, names), MAX_NAMES):
        first.setdefault(one.name.casefold(), one)
    return Reading(columns, list(first.values()))


def file_problems(refusal: Refusal, localizer: Localizer) -> list[FileProblem]:
    return [
        FileProblem(one.row, one.column, one.cell, one.sheet, one.code, localizer.say(one.message))
        for one in flaws_of(refusal)
    ]


def members_import(
    upload: Upload[Any], read: Reading, plan: Plan, position: int, localizer: Localizer
) -> MembersImport:
    added = [
        ImportedMember(event.member, localizer.name(event.member), event.guest)
        for event in plan.events
        if isinstance(event, MemberAdded)
    ]
    warnings = _warnings(upload, plan, localizer)
    emails = sum(isinstance(event, EmailChanged) for event in plan.events)
    return MembersImport(
        len(added), plan.already_there, added, upload.ignored_columns, warnings, position, *read, emails
    )


def sheets_import(
    upload: Upload[Any], read: Reading, plan: Plan, after: StandingsView, localizer: Localizer
) -> SheetsImport:
    boompjes = [event.boompje for event in plan.events if isinstance(event, BoompjeFinished)]
    results = [event.result for event in plan.events if isinstance(event, ResultImported)]
    amounts = [event.amount for event in plan.events if isinstance(event, PaymentRecorded)]
    return SheetsImport(
        added=len(plan.new_rows),
        already_there=plan.already_there,
        boompjes=boompjes,
        filled=sorted(set(boompjes) - _seated(plan.events)),
        results=results,
        days_added=[event.date for event in plan.events if isinstance(event, DayAdded)],
        payments=len(amounts),
        paid=sum(amounts),
        ignored_columns=upload.ignored_columns,
        warnings=_warnings(upload, plan, localizer),
        position=after.position,
        columns=read.columns,
        names=read.names,
        first_rows=[_imported(seat, localizer) for seat in plan.new_rows[:FIRST_ROWS]],
        standings=after.standings,
    )


def summary(answer: MembersImport | SheetsImport) -> list[Message]:
    """Worded to hold for a preview as well."""
    lines = []
    if isinstance(answer, MembersImport):
        if answer.added:
            lines.append(say_count("{count} new member.", "{count} new members.", answer.added))
        if answer.emails:
            lines.append(say_count("{count} new e-mail address.", "{count} new e-mail addresses.", answer.emails))
    elif answer.added:
        if answer.boompjes:
            lines.append(say_count("{count} finished boompje.", "{count} finished boompjes.", len(answer.boompjes)))
        if count := len(answer.results):
            lines.append(say_count("{count} result with points only.", "{count} results with points only.", count))
        if answer.paid:
            lines.append(say("{amount} paid for dames.", amount=Money(answer.paid)))
    if not (answer.added or lines):
        lines.append(say("Nothing in this file is new."))
    if count := answer.already_there:
        lines.append(say_count("{count} entry was there already.", "{count} entries were there already.", count))
    if answer.ignored_columns:
        lines.append(say("Columns not used: {columns}.", columns=tuple(answer.ignored_columns)))
    return lines


class PastImport(View, frozen=True):
    """`position` is the one that the import answered with. `paid` is the sum of the payments that it booked."""

    position: Position
    recorded_at: RecordedAt
    actor: Annotated[ActorView, ACTOR]
    days: list[dt.date]
    boompjes: tuple[int, ...]
    results: tuple[int, ...]
    paid: int
    undone_by: int | None


class PastImports(View, frozen=True):
    imports: list[PastImport]
    position: Position


def past_imports(season: Season, position: int, localizer: Localizer) -> PastImports:
    views = [_view(season, made, localizer) for made in season.imports.values() if not made.may_be_typed]
    return PastImports(views, position)


def _doubtful(directory: Directory, name: str, number: int | None, may_be_new: bool) -> NameView | None:
    called, fitting = directory.called(name), directory.fitting(name)
    if directory.chosen(name) is None:
        plain = len(called) == 1 if number is None else number in called or number not in directory.names
        if plain or (may_be_new and number is None and not (fitting or directory.near_matches(name))):
            return None
    nearest = [*filter(None, [number]), *called, *directory.near_matches(name)]
    nearest += () if may_be_new else (who.member for who in directory.nearest(name))
    nearest = [one for one in dict.fromkeys(nearest) if one in directory.numbers]
    return NameView(name, fitting[0] if len(fitting) == 1 else None, nearest[:5], bool(called))


def _imported(seat: Seat, localizer: Localizer) -> ImportedRow:
    day, round, member, row = seat
    points = None if row.points is None else str(row.points)
    return ImportedRow(day, round, row.table, member, localizer.name(member), row.score, points, row.dames or 0)


def _seated(events: Sequence[Event]) -> set[int]:
    drawn = {table.boompje for event in events if isinstance(event, RoundDrawn) for table in event.tables}
    return drawn | {event.boompje for event in events if isinstance(event, TableAdded)}


def _warnings(upload: Upload[Any], plan: Plan, localizer: Localizer) -> list[WarningView]:
    return [localizer.warning(caution) for caution in (*upload.cautions, *plan.cautions)]


def _view(season: Season, made: Import, localizer: Localizer) -> PastImport:
    return PastImport(
        made.first.last,
        made.first.recorded_at,
        localizer.actor(made.first.actor),
        sorted(days_of(season, made)),
        made.boompjes,
        made.results,
        sum(one.amount for one in payments_of(season, made)),
        made.undone_by,
    )
