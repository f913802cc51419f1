import io
import sys

import click

from api.cli.database import backup, migrate, restore, verify
from api.cli.exports import export
from api.cli.imports import import_file
from api.cli.replay import replay
from api.cli.serve import host_token, serve


@click.group()
@click.version_option(package_name="boompje")
def main() -> None:
    """The books of a card club: wiezen, Kratzen and Boston.

    BOOMPJE_DATABASE_URL names the database: sqlite:///PATH or postgresql://USER@HOST/NAME.
    Without it, the database is a SQLite file in your data folder.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows writes files and pipes in a code page that lacks most of the world's names.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


main.add_command(serve)
main.add_command(host_token)
main.add_command(migrate)
main.add_command(backup)
main.add_command(restore)
main.add_command(verify)
main.add_command(replay)
main.add_command(export)
main.add_command(import_file)
