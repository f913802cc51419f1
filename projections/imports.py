"""What an import added, or why it was refused."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from domain.club.events import MemberAdded
from domain.facts import Event
from domain.league.events.days import DayAdded, RoundDrawn, TableAdded
from domain.league.events.money import PaymentRecorded
from domain.league.events.play import BoompjeFinished, ResultImported
from domain.messages import Message, Money, say, say_count
from domain.refusals import Flawed, Refusal
from domain.uploads import Plan, Upload
from projections.localizer import Localizer
from projections.views import View, WarningView


class FileProblem(View, frozen=True):
    """`row` counts as the spreadsheet does. `column` is the file's own heading, and `cell` is written as D5."""

    row: int | None
    column: str | None
    cell: str | None
    sheet: str | None
    code: str
    detail: str


class ImportedMember(View, frozen=True):
    number: int
    name: str | None
    guest: bool


class MembersImport(View, frozen=True):
    """`added` and `already_there` count rows, and `members` are those added."""

    added: int
    already_there: int
    members: list[ImportedMember]
    ignored_columns: list[str]
    warnings: list[WarningView]
    position: int


class SheetsImport(View, frozen=True):
    """`added` and `already_there` count rows: one player's boompje each.

    `boompjes` are those now finished, of which `filled` were drawn before. `results` have points only.
    `paid` is the sum of the `payments` booked, in cents.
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
    warnings: list[WarningView]
    position: int


def file_problems(refusal: Refusal, localizer: Localizer) -> list[FileProblem]:
    flaws = refusal.flaws if isinstance(refusal, Flawed) else ()
    return [
        FileProblem(one.row, one.column, one.cell, one.sheet, one.code, localizer.say(one.message)) for one in flaws
    ]


def members_import(upload: Upload[Any], plan: Plan, position: int, localizer: Localizer) -> MembersImport:
    added = [
        ImportedMember(event.member, localizer.name(event.member), event.guest)
        for event in plan.events
        if isinstance(event, MemberAdded)
    ]
    warnings = _warnings(upload, plan, localizer)
    return MembersImport(len(added), plan.already_there, added, upload.ignored_columns, warnings, position)


def sheets_import(upload: Upload[Any], plan: Plan, position: int, localizer: Localizer) -> SheetsImport:
    boompjes = [event.boompje for event in plan.events if isinstance(event, BoompjeFinished)]
    results = [event.result for event in plan.events if isinstance(event, ResultImported)]
    amounts = [event.amount for event in plan.events if isinstance(event, PaymentRecorded)]
    return SheetsImport(
        added=4 * len(boompjes) + len(results),
        already_there=plan.already_there,
        boompjes=boompjes,
        filled=sorted(set(boompjes) - _seated(plan.events)),
        results=results,
        days_added=[event.date for event in plan.events if isinstance(event, DayAdded)],
        payments=len(amounts),
        paid=sum(amounts),
        ignored_columns=upload.ignored_columns,
        warnings=_warnings(upload, plan, localizer),
        position=position,
    )


def summary(answer: MembersImport | SheetsImport) -> list[Message]:
    """Worded to hold for a preview as well."""
    lines = []
    if not answer.added:
        lines.append(say("Nothing in this file is new."))
    elif isinstance(answer, MembersImport):
        lines.append(say_count("{count} new member.", "{count} new members.", answer.added))
    else:
        if answer.boompjes:
            lines.append(say_count("{count} finished boompje.", "{count} finished boompjes.", len(answer.boompjes)))
        if count := len(answer.results):
            lines.append(say_count("{count} result with points only.", "{count} results with points only.", count))
        if answer.paid:
            lines.append(say("{amount} paid for dames.", amount=Money(answer.paid)))
    if count := answer.already_there:
        lines.append(say_count("{count} entry was there already.", "{count} entries were there already.", count))
    if answer.ignored_columns:
        lines.append(say("Columns not used: {columns}.", columns=tuple(answer.ignored_columns)))
    return lines


def _seated(events: Sequence[Event]) -> set[int]:
    drawn = {table.boompje for event in events if isinstance(event, RoundDrawn) for table in event.tables}
    return drawn | {event.boompje for event in events if isinstance(event, TableAdded)}


def _warnings(upload: Upload[Any], plan: Plan, localizer: Localizer) -> list[WarningView]:
    return [localizer.warning(caution) for caution in (*upload.cautions, *plan.cautions)]
