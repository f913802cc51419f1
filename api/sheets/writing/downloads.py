"""The operations that answer with a spreadsheet. REST, the pages and the command line all call these."""

import datetime as dt
import re
from collections.abc import Callable
from typing import cast

from api.sheets.writing import games, money, results
from api.sheets.writing.export import Export, Format, start_export
from api.sheets.writing.table import Table
from domain.league.season import Season
from domain.refusals import NotFound
from projections.league.boompje import boompje_views
from projections.league.kas_book import kas_lines
from service.downloads import Download
from service.games import play
from service.league import accounts, standings
from service.league.seasons import SeasonVisit
from service.rights import Right, needs


@needs(Right.RESULTS)
def export_standings(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download the standings, with the points of each play day."""
    export = start_export(visit, format, locale, through)
    return export.download("standings", _standings(export))


@needs(Right.RESULTS)
def export_bulletin(visit: SeasonVisit, format: Format, bulletin: int, *, locale: str | None = None) -> Download:
    """Download standings as they were published."""
    export = start_export(visit, format, locale)
    table = results.bulletin_table(standings.get_bulletin(export.visit, bulletin), export.visit.voice)
    return export.download(f"bulletin-{bulletin}", [_ranked(export, table)])


@needs(Right.RESULTS)
def export_boompjes(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download a row per player per finished league boompje, in the columns that the import reads."""
    export = start_export(visit, format, locale, through)
    return export.download("boompjes", [results.boompjes_table(visit.state, through, export.visit.voice)])


@needs(Right.RESULTS)
def export_lines(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download every line in force of every sheet, the open ones and the tiebreak too."""
    export = start_export(visit, format, locale, through)
    wanted = [one for one in visit.state.boompjes.values() if not one.void and one.date <= (through or dt.date.max)]
    wanted.sort(key=lambda one: (one.date, one.tiebreak is not None, one.round, one.table))
    sheets = boompje_views(visit.state, wanted, visit.position, export.visit.voice)
    return export.download("lines", [results.lines_table(sheets, export.visit.voice)])


@needs(Right.READ)
def export_dames(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download who owes the kassier what."""
    export = start_export(visit, format, locale, through)
    return export.download("dames", [_dames(export)])


@needs(Right.READ)
def export_statements(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download every member's statement."""
    export = start_export(visit, format, locale, through)
    statements = accounts.all_statements(export.visit, through).values()
    return export.download("statements", [money.statements_table(statements, export.visit.voice)])


@needs(Right.READ)
def export_statement(
    visit: SeasonVisit, format: Format, member: int, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download one member's statement."""
    export = start_export(visit, format, locale, through)
    statement = accounts.get_statement(export.visit, member, through=through)
    return export.download(f"statement-{member}", [money.statements_table([statement], export.visit.voice)])


@needs(Right.READ)
def export_kas(
    visit: SeasonVisit, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download the kas book."""
    export = start_export(visit, format, locale, through)
    return export.download("kas", [_kas(export)])


@needs(Right.READ)
def export_workbook(visit: SeasonVisit, *, locale: str | None = None, through: dt.date | None = None) -> Download:
    """Download the season in one workbook: standings, points per boompje, boompjes, dames and the kas book."""
    export = start_export(visit, "xlsx", locale, through)
    boompjes = results.boompjes_table(visit.state, through, export.visit.voice)
    return export.download("workbook", [*_standings(export), boompjes, _dames(export), _kas(export)])


@needs(Right.READ)
def export_ledger(visit: play.GameVisit, format: Format, *, locale: str | None = None) -> Download:
    """Download the ledger. CSV has a row per player per deal; XLSX the deals, the balances and who pays whom."""
    export = start_export(visit, format, locale)
    ledger, lines, voice = play.get_ledger(export.visit), play.list_lines(export.visit).lines, export.visit.voice
    if format == "csv":
        return export.download("ledger", [games.ledger_table(ledger, lines, voice)])
    transfers = [games.transfers_table(ledger, voice)] if ledger.transfers or ledger.paid else []
    tables = [games.deals_table(ledger, lines, voice), games.balances_table(ledger, voice), *transfers]
    return export.download("ledger", tables)


SUBJECTS: dict[str, Callable[..., Download]] = {
    "standings": export_standings,
    "boompjes": export_boompjes,
    "lines": export_lines,
    "dames": export_dames,
    "statements": export_statements,
    "kas": export_kas,
}


def season_file(visit: SeasonVisit, name: str, locale: str | None, through: dt.date | None) -> Download:
    """An export by its short name: `standings.csv`, `bulletin-2.xlsx`, `statement-12.csv` or `workbook.xlsx`."""
    if name == "workbook.xlsx":
        return export_workbook(visit, locale=locale, through=through)
    if parts := re.fullmatch(r"([a-z]+)(?:-([0-9]{1,15}))?\.(csv|xlsx)", name):
        subject, number, format = parts[1], parts[2], cast(Format, parts[3])
        if subject in SUBJECTS and not number:
            return SUBJECTS[subject](visit, format, locale=locale, through=through)
        if subject == "bulletin" and number:
            return export_bulletin(visit, format, int(number), locale=locale)
        if subject == "statement" and number:
            return export_statement(visit, format, int(number), locale=locale, through=through)
    raise NotFound(
        "not_found",
        "There is no file “{name}”. These come as .csv and .xlsx: {subjects}. There is also workbook.xlsx.",
        name=name[:40],
        subjects=(*SUBJECTS, "bulletin-N", "statement-N"),
    )


def _standings(export: Export[Season]) -> list[Table]:
    visit = export.visit
    view = standings.get_standings(visit, through=export.through)
    return [
        _ranked(export, of(view, visit.state, visit.voice)) for of in (results.standings_table, results.points_table)
    ]


def _ranked(export: Export[Season], table: Table) -> Table:
    """People look for a name among equals. Programs get the order of the JSON."""
    return table if export.dialect.plain else results.by_rank_and_name(table)


def _dames(export: Export[Season]) -> Table:
    return money.dames_table(accounts.get_dames(export.visit, through=export.through), export.visit.voice)


def _kas(export: Export[Season]) -> Table:
    _, entries, _ = kas_lines(export.visit.state, dt.date.min, export.through or dt.date.max, export.visit.voice)
    return money.kas_table(entries, export.visit.voice)
