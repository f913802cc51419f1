import datetime as dt

import click

from api.cli.looking_back import AS_OF, THROUGH, reading
from api.exports.as_text import write_text
from api.exports.dialect import Dialect
from api.exports.season import sheet_table, standings_table
from api.parsing import Moment
from domain.core.seals import short_seal
from service.season.seasons import SeasonAccess, season_access
from service.season.sheets import get_boompje
from service.season.standings import get_report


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
    with reading(season_access, club, season, as_of) as access:
        click.echo(_standings(access, through) if boompje is None else _sheet(access, boompje))
        recorded_at = access.stream.record(access.position).recorded_at
        click.echo(f"\nPosition {access.position}, written {recorded_at:%Y-%m-%d %H:%M:%S} UTC")
        click.echo(f"Seal {short_seal(access.stream.hash)}")
        click.echo(f"Hash {access.stream.hash}")


def _standings(access: SeasonAccess, through: dt.date | None) -> str:
    table = standings_table(get_report(access, through))
    return "\n".join([write_text(table, Dialect(access.request.language)), "", *map(access.localizer.say, table.notes)])


def _sheet(access: SeasonAccess, boompje: int) -> str:
    sheet = get_boompje(access, boompje)
    text = write_text(sheet_table(sheet, access.state.rules.tariff, access.localizer), Dialect(access.request.language))
    played_in = f"round {sheet.round}" if sheet.round else "tiebreak"
    about = f"{access.request.language.date(sheet.date)}, {played_in}, table {sheet.table}: {sheet.status}"
    return "\n".join([text, "", about, *(f"Warning: {warning.detail}" for warning in sheet.warnings)])
