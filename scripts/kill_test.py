"""Kills a server with kill -9 while eight tables enter deals, again and again, on both databases.

Run it from the checkout: .venv/bin/python -m scripts.kill_test
"""

import random
import tempfile
from contextlib import ExitStack

import click

from tests.support.client import Client, found_club
from tests.support.hall import MEMBERS, Hall, kill_during_play
from tests.support.postgres import Cluster, find_programs
from tests.support.server import Server
from tests.support.storage import command

DATABASES = ("sqlite", "postgresql")


@click.command(help=__doc__)
@click.option("--kills", default=100, show_default=True, type=click.IntRange(1, 1000))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 8))
@click.option("--database", "databases", multiple=True, default=DATABASES, type=click.Choice(DATABASES))
@click.option("--seed", default=1, show_default=True)
def main(kills, workers, databases, seed):
    for database in databases:
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            url = f"sqlite:///{folder}/boompje.db" if database == "sqlite" else _postgresql(stack)
            server = Server(url, "--workers", str(workers))
            server.environment["TMPDIR"] = folder  # a killed server cannot tidy up
            _kill_often(stack.enter_context(server), url, kills, random.Random(seed), database)


def _postgresql(stack):
    if not (programs := find_programs()):
        raise click.ClickException("PostgreSQL's initdb and pg_ctl were not found")
    return stack.enter_context(Cluster(programs, durable=True)).new_database()


def _kill_often(server, url, kills, lot, database):
    club = found_club(Client(server.http), members=MEMBERS)
    halls, unanswered = [], 0
    for number in range(1, kills + 1):
        halls.append(Hall.open(club, f"kill-{number}", rounds=2))
        unanswered += kill_during_play(server, halls[-1], after_deals=lot.randint(1, 150))
        verified = command(url, "verify")
        assert verified.exit_code == 0, verified.output
        click.echo(f"{database}, kill {number}: {verified.output.strip()}", err=True)
    for hall in halls:
        hall.check()
    click.echo(
        f"{database}: {kills} kills, {sum(hall.answered for hall in halls):,} deals acknowledged, each stored once. "
        f"{unanswered} were stored just before a kill took their answer, and were not doubled by the retry."
    )


if __name__ == "__main__":
    main()
