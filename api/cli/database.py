"""The commands that look after the database."""

from contextlib import closing
from pathlib import Path

import click

from api.cli.operator import plain_errors
from service import backups, office, verification
from service.settings import Settings

_FILE = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@plain_errors()
def migrate() -> None:
    """Make the database, or bring it up to this version."""
    migrated = office.migrate(Settings.from_environment())
    click.echo("The database was migrated." if migrated else "The database is up to date.")


@click.command()
@_FILE
@plain_errors()
def backup(file: Path) -> None:
    """Write everything to FILE, as it is at one moment. The server may keep running."""
    contents = backups.back_up(Settings.from_environment(), file)
    click.echo(f"Wrote {_size(contents.events, contents.streams)} to {file}.")


@click.command()
@_FILE
@click.option("--accept-damage", is_flag=True, help="Also take a whole backup of a database that was damaged.")
@plain_errors()
def restore(file: Path, accept_damage: bool) -> None:
    """Check FILE, then fill an empty database from it: all or nothing."""
    contents = backups.restore(Settings.from_environment(), file, accept_damage=accept_damage)
    click.echo(f"Restored {_size(contents.events, contents.streams)} from {file}.")


@click.command()
@click.option("--hashes", is_flag=True, help="Also print each stream's last position and hash, to keep elsewhere.")
@plain_errors()
def verify(hashes: bool) -> None:
    """Replay every stream and check its hashes, texts and sums. Exits 0 only if all are whole."""
    with closing(office.Office.open_existing(Settings.from_environment())) as opened:
        verdicts = verification.verify(opened)
    for verdict in verdicts:
        if verdict.damage:
            click.echo(f"Damaged: {verdict.stream}, event {verdict.damage.position}: {verdict.damage.cause}")
        elif hashes:
            click.echo(f"{verdict.stream} {verdict.events} {verdict.hash}")
    for verdict in verdicts:
        for note in verdict.notes:
            click.echo(f"Note, not damage: {verdict.stream}: {note}")
    if damaged := sum(verdict.damage is not None for verdict in verdicts):
        raise click.ClickException(f"damage in {damaged} of {_count(len(verdicts), 'stream')}")
    click.echo(f"All is whole: {_size(sum(verdict.events for verdict in verdicts), len(verdicts))}.")


def _size(events: int, streams: int) -> str:
    return f"{_count(events, 'event')} in {_count(streams, 'stream')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
