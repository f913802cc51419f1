"""Sends generated and careless requests to every operation of a throwaway demo, and checks each answer.

Run it from the checkout: .venv/bin/python -m scripts.fuzz
"""

import tempfile
from contextlib import ExitStack

import click

from tests.contract.fuzzing import Fuzzer
from tests.contract.releases import RELEASES
from tests.support.postgres import Cluster, find_programs
from tests.support.server import Server
from tests.support.storage import command


@click.command(help=__doc__)
@click.option("--examples", default=50, show_default=True, type=click.IntRange(1, 1000), help="Generated, a request.")
@click.option("--slips", default=300, show_default=True, type=click.IntRange(0, 1000), help="Careless, a request.")
@click.option("--database", default="sqlite", show_default=True, type=click.Choice(["sqlite", "postgresql"]))
@click.option("--seed", default=1, show_default=True)
def main(examples, slips, database, seed):
    with ExitStack() as stack:
        if database == "sqlite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/boompje.db"
        elif programs := find_programs():
            url = stack.enter_context(Cluster(programs)).new_database()
        else:
            raise click.ClickException("PostgreSQL's initdb and pg_ctl were not found")
        RELEASES[-1].restore(url)
        with Server(url) as server:
            fuzzer = Fuzzer(server, server.http.get("/openapi.json").json(), examples=examples, slips=slips, seed=seed)
            try:
                fuzzer.run()
            finally:
                _report(fuzzer, server)
        verified = command(url, "verify")
        click.echo(verified.output)
    if fuzzer.faults or fuzzer.never_succeeded or verified.exit_code:
        raise SystemExit(1)


def _report(fuzzer, server):
    logged = [line for line in server.output.splitlines() if "Traceback" in line]
    for fault in [*fuzzer.faults.values(), *logged]:
        click.echo(f"{fault}\n")
    for method, path in fuzzer.never_succeeded:
        click.echo(f"Never succeeded: {method} {path}")
    statuses = ", ".join(f"{status}: {count:,}" for status, count in sorted(fuzzer.statuses.items()))
    click.echo(f"{fuzzer.statuses.total():,} requests to {len(fuzzer.operations)} operations ({statuses}).")
    click.echo(f"Faults: {len(fuzzer.faults)}.")


if __name__ == "__main__":
    main()
