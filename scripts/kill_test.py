"""One fault after another while eight tables enter deals on two nodes, on both databases.

The faults are kill -9, a rollback, a failover, a moved or deleted file, and a full disk. It needs Linux.
Run it from the checkout: .venv/bin/python -m scripts.kill_test
"""

import random
import tempfile
from contextlib import ExitStack

import click

from tests.support.faults import FAULTS, Evening, Tally
from tests.support.postgres import Pair, find_programs

FAULTS_ON_ONE_DATABASE = 25  # `verify` reads all of it after each


@click.command(help=__doc__)
@click.option("--faults", default=500, show_default=True, type=click.IntRange(1, 10_000), help="On each database.")
@click.option("--kills", type=click.IntRange(1, 1000), help="This many times kill -9, and no other fault.")
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1, 8))
@click.option("--database", "databases", multiple=True, default=tuple(FAULTS), type=click.Choice(tuple(FAULTS)))
@click.option("--seed", default=1, show_default=True)
def main(faults, kills, workers, databases, seed):
    for database in databases:
        lot, tally = random.Random(seed), Tally()
        plan = ["kill_node"] * kills if kills else lot.choices(FAULTS[database], k=faults)
        for start in range(0, len(plan), FAULTS_ON_ONE_DATABASE):
            with ExitStack() as stack:
                folder = stack.enter_context(tempfile.TemporaryDirectory())
                pair = _postgresql(stack) if database == "postgresql" else None
                url = pair.new_database() if pair else f"sqlite:///{folder}/boompje.db"
                Evening(url, folder, lot, tally, pair, workers).run(plan[start : start + FAULTS_ON_ONE_DATABASE])
            click.echo(_summary(database, tally), err=tally.faults.total() < len(plan))


def _postgresql(stack):
    if not (programs := find_programs()):
        raise click.ClickException("PostgreSQL's initdb and pg_ctl were not found")
    return stack.enter_context(Pair(programs))


def _summary(database, tally):
    kinds = ", ".join(f"{count} {fault.replace('_', ' ')}" for fault, count in sorted(tally.faults.items()))
    return (
        f"{database}: {tally.faults.total()} faults ({kinds}). {tally.kept:,} deals acknowledged, each stored once. "
        f"{tally.taken:,} times the run itself took one from the database, and it was entered again. "
        f"{tally.unanswered} times one was found stored without its answer, and the retry did not double it."
    )


if __name__ == "__main__":
    main()
