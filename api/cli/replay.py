import datetime as dt

import click

from api.cli.looking_back import AS_OF, THROUGH, Moment, reading
from api.sheets.writing.as_text import write_text
from api.sheets.writing.dialect import Dialect
from api.sheets.writing.results import sheet_table, standings_table
from service.league.seasons import SeasonVisit, visit_season
from service.league.sheets import get_boompje
from service.league.standings import get_standings


@click.command()
@click.argument("club")
@click.argument("season")
@click.option("--boompje", type=int, metavar="NUMBER", help="Print this sheet, and not the standings.")
@AS_OF
@THROUGH
def replay(club: str, season: str, boompje: int | None, as_of: Moment | None, through: dt.date | None) -> None:
    """Print the standings or a sheet as of a position.

    \b
    Example: boompje replay de-troef 2026-2027 --boompje 2 --as-of 120
    """
    if through and boompje is not None:
        raise click.UsageError("--through is for the standings, not for one sheet.")
    with reading(visit_season, club, season, as_of) as visit:
        click.echo(_standings(visit, through) if boompje is None else _sheet(visit, boompje))
        recorded_at = visit.stream.record(visit.position).recorded_at
        click.echo(f"\nPosition {visit.position}, written {recorded_at:%Y-%m-%d %H:%M:%S} UTC")
        click.echo(f"Hash {visit.stream.hash}")


def _standings(visit: SeasonVisit, through: dt.date | None) -> str:
    table = standings_table(get_standings(visit, through=through), visit.state, visit.voice)
    return "\n".join([write_text(table, Dialect(visit.call.language)), "", *map(visit.voice.say, table.notes)])


def _sheet(visit: SeasonVisit, boompje: int) -> str:
    sheet = get_boompje(visit, boompje)
    text = write_text(sheet_table(sheet, visit.voice), Dialect(visit.call.language))
    played_in = f"round {sheet.round}" if sheet.round else "tiebreak"
    about = f"{visit.call.language.date(sheet.date)}, {played_in}, table {sheet.table}: {sheet.status}"
    return "\n".join([text, "", about, *(f"Warning: {warning.detail}" for warning in sheet.warnings)])
