"""The service's answers as spreadsheets. REST, the pages and the command line all call these."""

import datetime as dt
import re
from collections.abc import Callable
from typing import cast

from api.exports import games, kas, season
from api.exports.as_csv import csv_chunks
from api.exports.dialect import PLAIN
from api.exports.export import MEDIA_TYPES, Export, Format, start_export
from api.exports.table import Cell, Column, Table
from domain.core.messages import say
from domain.core.refusals import NotFound, nothing_here
from domain.season.state import Season
from projections.season.sheets.deals import DealRow
from projections.season.standings.report import SeasonReport
from service import exports
from service.club.members import list_members
from service.core.access import ClubAccess
from service.core.downloads import Download, Spool
from service.core.rights import serves
from service.games import play
from service.kas import accounts
from service.season import bulletins, standings, title
from service.season.seasons import SeasonAccess

# As the import reads them.
_MEMBER_COLUMNS = [
    Column("number", say("number")),
    season.NAME,
    Column("guest", say("guest"), "flag"),
    Column("retired", say("has left"), "flag"),
]


@serves(list_members)
def export_members(access: ClubAccess, format: Format, *, locale: str | None = None) -> Download:
    """Download the members and guests, by number. Those who were erased or merged are left out."""
    members = list_members(access).members
    rows: list[list[Cell]] = [
        [one.number, one.name, one.guest, one.retired] for one in members if not (one.erased or one.merged_into)
    ]
    download = start_export(access, format, locale).download("members", [Table(say("Members"), _MEMBER_COLUMNS, rows)])
    return download._replace(filename=f"{access.state.id}-members.{format}")


@serves(standings.get_report)
def export_standings(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download the standings, with the points of each play day."""
    export = start_export(access, format, locale, through)
    return export.download("standings", _standings(export, standings.get_report(export.access, through)))


@serves(bulletins.get_published)
def export_bulletin(access: SeasonAccess, format: Format, bulletin: int, *, locale: str | None = None) -> Download:
    """Download standings as they were published."""
    view, then = bulletins.get_published(access, bulletin)
    export = start_export(then, format, locale)
    table = _ranked(export, season.bulletin_table(view, then.state.is_event, export.access.localizer))
    return export.download(f"bulletin-{bulletin}", [table], sealed_at=view.published_position)


@serves(title.get_championship)
def export_prizes(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download who wins which prize. Until the title is decided, they are marked provisional."""
    export = start_export(access, format, locale, through)
    prizes = title.get_championship(export.access, through=through)
    ranking = standings.get_standings(export.access, through=through)
    table = season.prizes_table(prizes, ranking, access.state.is_event, export.access.localizer)
    return export.download("prizes", [table])


@serves(standings.get_report)
def export_boompjes(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download a row per player per finished league boompje, in the columns that the import reads."""
    export = start_export(access, format, locale, through)
    return export.download("boompjes", [season.boompjes_table(standings.get_report(export.access, through))])


@serves(exports.all_sheets)
def export_lines(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download every line in force of every sheet, the open ones and the tiebreak too."""
    export = start_export(access, format, locale, through)
    sheets, tariff = exports.all_sheets(export.access, through)
    return export.download("lines", [season.lines_table(sheets, export.access.localizer, tariff)])


@serves(exports.all_deals)
def export_deals(access: ClubAccess, *, season: str | None = None) -> Download:
    """Download every deal as tidy data: a row for each player of each line in force, in all seasons or in one."""
    columns = [Column(key, kind="quoted" if key == "name" else "text") for key in DealRow._fields]
    content = Spool.of(csv_chunks(columns, exports.all_deals(access, season), PLAIN))
    return Download(content, MEDIA_TYPES["csv"], "-".join(filter(None, [access.state.id, season, "deals.csv"])))


@serves(accounts.get_dames)
def export_dames(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download who owes the kassier what."""
    export = start_export(access, format, locale, through)
    return export.download("dames", [_dames(export)])


@serves(accounts.all_statements)
def export_statements(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download every member's statement."""
    export = start_export(access, format, locale, through)
    statements = accounts.all_statements(export.access, through).values()
    return export.download("statements", [kas.statements_table(statements, export.access.localizer)])


@serves(accounts.get_statement)
def export_statement(
    access: SeasonAccess, format: Format, member: int, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download one member's statement."""
    export = start_export(access, format, locale, through)
    statement = accounts.get_statement(export.access, member, through=through)
    return export.download(f"statement-{member}", [kas.statements_table([statement], export.access.localizer)])


@serves(exports.all_kas_lines)
def export_kas(
    access: SeasonAccess, format: Format, *, locale: str | None = None, through: dt.date | None = None
) -> Download:
    """Download the kas book."""
    export = start_export(access, format, locale, through)
    return export.download("kas", [_kas(export)])


@serves(exports.all_kas_lines)
def export_workbook(access: SeasonAccess, *, locale: str | None = None, through: dt.date | None = None) -> Download:
    """Download the season in one workbook: standings, points per boompje, boompjes, dames and the kas book."""
    export = start_export(access, "xlsx", locale, through)
    report = standings.get_report(export.access, through)
    return export.download(
        "workbook", [*_standings(export, report), season.boompjes_table(report), _dames(export), _kas(export)]
    )


@serves(play.get_ledger)
def export_ledger(access: play.GameAccess, format: Format, *, locale: str | None = None) -> Download:
    """Download the ledger. CSV has a row per player per deal; XLSX the deals, the balances and who pays whom."""
    export = start_export(access, format, locale)
    ledger, lines, localizer = (
        play.get_ledger(export.access),
        play.list_lines(export.access).lines,
        export.access.localizer,
    )
    if format == "csv":
        return export.download("ledger", [games.ledger_table(ledger, lines, localizer)])
    transfers = [games.transfers_table(ledger, localizer)] if ledger.transfers or ledger.paid else []
    tables = [games.deals_table(ledger, lines, localizer), games.balances_table(ledger, localizer), *transfers]
    return export.download("ledger", tables)


SUBJECTS: dict[str, Callable[..., Download]] = {
    "standings": export_standings,
    "prizes": export_prizes,
    "boompjes": export_boompjes,
    "lines": export_lines,
    "dames": export_dames,
    "statements": export_statements,
    "kas": export_kas,
}


def season_file(access: SeasonAccess, name: str, locale: str | None, through: dt.date | None) -> Download:
    """An export by its short name: `standings.csv`, `bulletin-2.xlsx`, `statement-12.csv` or `workbook.xlsx`."""
    if name == "workbook.xlsx":
        return export_workbook(access, locale=locale, through=through)
    if parts := re.fullmatch(r"([a-z]+)(?:-([0-9]{1,15}))?\.(csv|xlsx)", name):
        subject, number, format = parts[1], parts[2], cast(Format, parts[3])
        if subject in SUBJECTS and not number:
            return SUBJECTS[subject](access, format, locale=locale, through=through)
        if subject == "bulletin" and number:
            return export_bulletin(access, format, int(number), locale=locale)
        if subject == "statement" and number:
            return export_statement(access, format, int(number), locale=locale, through=through)
    raise NotFound(
        "not_found",
        "There is no file “{name}”. These come as .csv and .xlsx: {subjects}. There is also workbook.xlsx.",
        name=name[:40],
        subjects=(*SUBJECTS, "bulletin-N", "statement-N"),
    ).plainly(nothing_here().message)


def _standings(export: Export[Season], report: SeasonReport) -> list[Table]:
    return [_ranked(export, season.standings_table(report)), _ranked(export, season.points_table(report))]


def _ranked(export: Export[Season], table: Table) -> Table:
    """People look for a name among equals. Programs get the order of the JSON."""
    return table if export.dialect.plain else season.by_rank_and_name(table)


def _dames(export: Export[Season]) -> Table:
    view = accounts.get_dames(export.access, through=export.through)
    return kas.dames_table(view, export.access.localizer, export.access.state.rules.tariff.has_dames)


def _kas(export: Export[Season]) -> Table:
    return kas.kas_table(exports.all_kas_lines(export.access, export.through), export.access.localizer)
