import datetime as dt
from collections.abc import Callable
from typing import Any

import click

from api.cli.looking_back import AS_OF, THROUGH, reading
from api.exports.downloads import export_ledger, season_file
from api.exports.export import MEDIA_TYPES, Format
from api.parsing import Moment
from service.core.downloads import chunks_of
from service.games.boston import boston_access
from service.games.kratzen import kratzen_access
from service.season.seasons import season_access

_LEDGERS: dict[str, tuple[Callable[..., Any], Format]] = {
    f"{game}.{format}": (enter, format)
    for game, enter in (("kratzen", kratzen_access), ("boston", boston_access))
    for format in MEDIA_TYPES
}


@click.command()
@click.argument("club")
@click.argument("slug", metavar="SEASON_OR_GAME")
@click.argument("file")
@click.option("--locale", help="Write it for this locale's Excel, such as nl-BE.")
@AS_OF
@THROUGH
@click.option("-o", "--output", metavar="PATH", help="Where to write it; - is standard output.")
def export(
    club: str,
    slug: str,
    file: str,
    locale: str | None,
    as_of: Moment | None,
    through: dt.date | None,
    output: str | None,
) -> None:
    """Write standings, sheets, accounts or a ledger as CSV or XLSX.

    \b
    FILE is workbook.xlsx, or one of these with .csv or .xlsx:
      of a season: standings, bulletin-N, prizes, boompjes, lines,
                   dames, statements, statement-N, kas
      of a game:   kratzen, boston

    \b
    Example: boompje export de-troef 2026-2027 standings.xlsx --locale nl-BE
    """
    if through and (file in _LEDGERS or file.startswith("bulletin-")):
        raise click.UsageError(f"--through does not apply to {file}.")
    if file in _LEDGERS:
        enter, format = _LEDGERS[file]
        with reading(enter, club, slug, as_of) as game:
            download = export_ledger(game, format, locale=locale)
    else:
        with reading(season_access, club, slug, as_of) as season:
            download = season_file(season, file, locale, through)
    path = output or download.filename
    try:
        with click.open_file(path, "wb") as target:
            target.writelines(chunks_of(download.content))
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error
    if path != "-":
        click.echo(f"Wrote {path}.")
