"""The commands that look after the database."""

import sys
from contextlib import closing
from pathlib import Path

import click

from api.cli.operator import operator_request, plain_errors
from api.cli.verify_log import verify_log
from service.backups import club_files, database
from service.core import runtime
from service.core.access import host_access
from service.core.settings import Settings
from service.hosting import verification

_PATH = click.Path(dir_okay=False, path_type=Path)
_FILE = click.argument("file", type=_PATH)


@click.command()
@plain_errors()
def migrate() -> None:
    """Make the database, or bring it up to this version."""
    migrated = runtime.migrate(Settings.from_environment())
    click.echo("The database was migrated." if migrated else "The database is up to date.")


@click.command()
@_FILE
@plain_errors()
def backup(file: Path) -> None:
    """Write everything to FILE, as it is at one moment. The server may keep running.

    An earlier backup in FILE is kept beside it, unless the new one continues it. Exits 1 if it copied damage.
    """
    made, verdict = database.back_up(Settings.from_environment(), file)
    click.echo(f"Wrote {_size(made.contents.events, made.contents.streams)} to {file}.")
    if made.kept:
        click.echo(f"The earlier backup may hold what this one lacks, so it was kept as {made.kept}.", err=True)
        if not verdict:
            click.echo("Check that BOOMPJE_DATABASE_URL names the right database.", err=True)
    if verdict:
        _name_damage(verdict)
        raise click.ClickException(
            "the database is damaged. The backup holds all that could be read, and restores with --accept-damage"
        )


@click.command()
@_FILE
@click.option("--accept-damage", is_flag=True, help="Also take a whole backup of a database that was damaged.")
@plain_errors()
def restore(file: Path, accept_damage: bool) -> None:
    """Check FILE, then fill an empty database from it: all or nothing.

    A club's own file is added beside the clubs that are there.
    """
    if database.is_club_file(file):
        with operator_request() as request, file.open("rb") as content:
            for one in club_files.restore_from(host_access(request), content, None).clubs:
                click.echo(f"Restored the club {one.club.id} from {file}.")
        return
    contents = database.restore(Settings.from_environment(), file, accept_damage=accept_damage)
    click.echo(f"Restored {_size(contents.events, contents.streams)} from {file}.")


@click.command()
@click.option("--hashes", is_flag=True, help="Also print each stream's last position and hash, to keep elsewhere.")
@click.option("--log", type=_PATH, help="Check this downloaded log of a season, and open no database.")
@click.option("--seal", metavar="SEAL", help="With --log: the seal of a printout, which the log must hold.")
@plain_errors()
def verify(hashes: bool, log: Path | None, seal: str | None) -> None:
    """Replay every stream and check its hashes, texts and sums. Exits 0 only if all are whole."""
    if log and hashes:
        raise click.UsageError("--hashes is for the database, not for --log.")
    if log:
        sys.exit(verify_log(log, seal))
    if seal is not None:
        raise click.UsageError("--seal needs --log FILE.")
    with closing(runtime.Runtime.open_existing(Settings.from_environment())) as opened:
        verdict = verification.verify(opened)
    _name_damage(verdict)
    reports = verdict.streams
    for report in reports:
        if hashes and report.hash:
            click.echo(f"{report.stream} {report.events} {report.hash}")
    for report in reports:
        for note in report.notes:
            click.echo(f"Note, not damage: {report.stream}: {note}")
        if newer := report.too_new:
            click.echo(f"From a newer version: {report.stream}, event {newer.position}: {newer.cause}")
    if damaged := sum(report.damage is not None for report in reports):
        raise click.ClickException(f"damage in {damaged} of {_count(len(reports), 'stream')}")
    if verdict.unread_tables:
        raise click.ClickException("part of the database cannot be read")
    if unchecked := sum(report.too_new is not None for report in reports):
        raise click.ClickException(f"{_count(unchecked, 'stream')} cannot be checked. Upgrade Boompje first")
    click.echo(f"All is whole: {_size(sum(report.events for report in reports), len(reports))}.")


def _name_damage(verdict: verification.Verdict) -> None:
    for report in verdict.streams:
        if report.damage:
            click.echo(f"Damaged: {report.stream}, event {report.damage.position}: {report.damage.cause}")
    for table, cause in verdict.unread_tables.items():
        click.echo(f"Damaged: {table} cannot be read to the end: {cause}")


def _size(events: int, streams: int) -> str:
    return f"{_count(events, 'event')} in {_count(streams, 'stream')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
