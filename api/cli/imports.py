"""`boompje import`: the club's own spreadsheets, straight into the database."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, BinaryIO

import click
from rich.console import Console
from rich.progress import Progress

from api.cli.operator import operator_request
from api.imports.files.sheet import MAX_BYTES, Row
from api.imports.operations import column_choices, members_in, name_choices, results_in
from api.imports.table.cells import Track
from api.parsing import listed_codes
from domain.core.refusals import Flawed, NeedsConfirmation
from domain.core.uploads import Choices, placed
from projections.core.localizer import Localizer
from projections.core.views import WarningView
from projections.imports import MembersImport, SheetsImport, summary
from service import imports
from service.core.access import club_access
from service.season.seasons import season_access

_FILE = click.argument("file", type=click.File("rb"))
_SHEET = click.option("--sheet", help="Read only this sheet of a workbook.")
_COLUMN = click.option("--column", "columns", multiple=True, metavar="HEADING=MEANING", help="What a column means.")
_NAME = click.option("--name", "names", multiple=True, metavar="NAME=NUMBER", help="Who a name is, or: member, guest.")
_ACCEPT = click.option("--accept", multiple=True, metavar="CODE,CODE", help="Store it in spite of these warnings.")
_DRY_RUN = click.option("--dry-run", is_flag=True, help="Say what would be added, and store nothing.")


@click.group("import")
def import_file() -> None:
    """Import a CSV file or a workbook: all of it, or nothing."""


@import_file.command()
@click.argument("club")
@_FILE
@_SHEET
@_COLUMN
@_NAME
@_ACCEPT
@_DRY_RUN
def members(
    club: str,
    file: BinaryIO,
    sheet: str | None,
    columns: Sequence[str],
    names: Sequence[str],
    accept: Sequence[str],
    dry_run: bool,
) -> None:
    """Add the members in FILE to CLUB. It has the heading naam, and optionally nummer."""
    with operator_request() as request:
        access = club_access(replace(request, dry_run=dry_run, accepted=listed_codes(",".join(accept))), club)
        choices = Choices(sheet, column_choices(columns), name_choices(names))
        with _watched(access.localizer) as track:
            answer = imports.take_members(access, members_in(access, file.read(MAX_BYTES + 1), choices, track), choices)
    _report(answer, dry_run)


@import_file.command()
@click.argument("club")
@click.argument("season")
@_FILE
@click.option("--dames", type=click.Choice(["owed", "paid"]), help="Whether the file's dames were paid on the day.")
@click.option("--accept-reason", help="Take tables that do not add up, for this reason.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d", "%d/%m/%Y"]), help="The play day, if no column gives it.")
@click.option("--date-order", type=click.Choice(["day_first", "month_first"]), help="How to read 01/02/2027.")
@click.option("--boompjes-a-day", type=int, help="How many boompjes a day's total is.")
@_SHEET
@_COLUMN
@_NAME
@_ACCEPT
@_DRY_RUN
def sheets(
    club: str,
    season: str,
    file: BinaryIO,
    columns: Sequence[str],
    names: Sequence[str],
    date: dt.datetime | None,
    accept: Sequence[str],
    dry_run: bool,
    **others: Any,
) -> None:
    """Add the results in FILE to a SEASON of CLUB: card scores, league points, or a grid of points."""
    with operator_request() as request:
        access = season_access(replace(request, dry_run=dry_run, accepted=listed_codes(",".join(accept))), club, season)
        day = date.date() if date else None
        choices = Choices(columns=column_choices(columns), names=name_choices(names), date=day, **others)
        with _watched(access.localizer) as track:
            answer = imports.take_results(access, results_in(access, file.read(MAX_BYTES + 1), choices, track), choices)
    _report(answer, dry_run)


@contextmanager
def _watched(localizer: Localizer) -> Iterator[Track]:
    """A progress bar while it runs, and every problem if it is refused."""
    console = Console(stderr=True)
    progress = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = progress.add_task("Opening the file", total=None)

    def track(rows: Sequence[Row]) -> Iterable[Row]:
        # Checking and storing takes about as long as reading did.
        progress.reset(task, description="Reading rows", total=2 * len(rows))
        for row in rows:
            yield row
            progress.advance(task)
        progress.update(task, description="Checking and storing")

    try:
        with progress:
            yield track
    except Flawed as refusal:
        for flaw in refusal.flaws:
            click.echo((f"{flaw.sheet}: " if flaw.sheet else "") + localizer.say(placed(flaw)), err=True)
        raise click.ClickException("Nothing was imported.") from refusal
    except NeedsConfirmation as question:
        warnings = list(map(localizer.warning, question.warnings))
        for warning in warnings:
            click.echo(warning.detail, err=True)
        raise click.ClickException(f"Nothing was imported. {_how_to_accept(warnings)}") from question


def _how_to_accept(warnings: Sequence[WarningView]) -> str:
    codes = ",".join(sorted({one.code for one in warnings if one.blocks}))
    return f"If the file is meant as it was read, add --accept {codes}" if codes else ""


def _report(answer: MembersImport | SheetsImport, dry_run: bool) -> None:
    for line in (*map(Localizer().say, summary(answer)), *(warning.detail for warning in answer.warnings)):
        click.echo(line)
    if dry_run:
        for column in answer.columns:
            click.echo(f"Column {column.letter}, “{column.label}”: {column.meaning}. {column.note or ''}".rstrip())
        click.echo("This was a dry run: nothing was stored.")
        if answer.added and (advice := _how_to_accept(answer.warnings)):
            click.echo(advice)
