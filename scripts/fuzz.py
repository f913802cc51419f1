"""Sends generated and careless requests to every operation of a throwaway demo, and checks each answer.

Run it from the checkout: .venv/bin/python -m scripts.fuzz
"""

import itertools
import math
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import click
import httpx

from tests.contract.fuzzing import Fuzzer
from tests.contract.releases import RELEASES
from tests.support.mail import PostOffice
from tests.support.postgres import Cluster, find_programs
from tests.support.server import Server
from tests.support.storage import command


@dataclass
class Findings:
    statuses: Counter = field(default_factory=Counter)
    operations: set = field(default_factory=set)
    faults: list = field(default_factory=list)

    def add(self, other):
        self.statuses += other.statuses
        self.operations |= other.operations
        self.faults += other.faults


@click.command(help=__doc__)
@click.option(
    "--requests", type=click.IntRange(1), help="Send at least so many, in several rounds. Without it: one round."
)
@click.option("--jobs", default=1, show_default=True, type=click.IntRange(1, 16), help="Rounds side by side.")
@click.option("--examples", default=50, show_default=True, type=click.IntRange(1, 1000), help="Generated, a request.")
@click.option("--slips", default=300, show_default=True, type=click.IntRange(0, 1000), help="Careless, a request.")
@click.option("--database", default="sqlite", show_default=True, type=click.Choice(["sqlite", "postgresql"]))
@click.option("--seed", default=1, show_default=True, help="Of the first round. Each further round takes the next.")
def main(requests, jobs, examples, slips, database, seed):
    if database == "postgresql" and not find_programs():
        raise click.ClickException("PostgreSQL's initdb and pg_ctl were not found")
    began, found, seeds = time.monotonic(), Findings(), itertools.count(seed)
    # A small first round shows how large the next must be.
    requests, share = (requests, 0.02) if requests else (1, 1)
    with ProcessPoolExecutor(jobs) as pool:
        while (sent := found.statuses.total()) < requests and not found.faults:
            one_round = partial(_round, database, math.ceil(examples * share), math.ceil(slips * share))
            for findings in pool.map(one_round, itertools.islice(seeds, jobs)):
                found.add(findings)
            share = min(1, share * (requests - found.statuses.total()) / (found.statuses.total() - sent))
    for fault in found.faults:
        click.echo(f"{fault}\n")
    statuses = ", ".join(f"{status}: {count:,}" for status, count in sorted(found.statuses.items()))
    click.echo(f"{found.statuses.total():,} requests to {len(found.operations)} operations ({statuses}).")
    click.echo(f"Faults: {len(found.faults)}. It took {time.monotonic() - began:.0f} seconds.")
    if found.faults:
        raise SystemExit(1)


def _round(database, examples, slips, seed):
    """Goes through every operation, on a demo and a server of its own."""
    faults = []
    with ExitStack() as stack:
        if database == "sqlite":
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/boompje.db"
        else:
            url = stack.enter_context(Cluster(find_programs())).new_database()
        RELEASES[-1].restore(url)
        with PostOffice() as post, post.serves(Server(url)) as server:
            fuzzer = Fuzzer(server, server.http.get("/openapi.json").json(), examples=examples, slips=slips, seed=seed)
            try:
                fuzzer.run()
            except AssertionError as error:
                faults.append(f"The round broke off: {error}")
            except httpx.TransportError as error:
                faults.append(f"No answer to {error.request!r:.300} with {error.request.headers!r:.700}: {error!r}")
                server.process.kill()  # it may not stop by itself
            else:
                faults += [f"Never succeeded: {method} {path}" for method, path in fuzzer.never_succeeded]
            faults += [*fuzzer.faults.values(), *(line for line in server.output.splitlines() if "Traceback" in line)]
        if (verified := command(url, "verify")).exit_code:
            faults.append(verified.output)
    name = f"--seed {seed} --examples {examples} --slips {slips}"
    click.echo(f"{name}: {fuzzer.statuses.total():,} requests. {verified.output.splitlines()[-1]}", err=True)
    return Findings(fuzzer.statuses, set(fuzzer.operations), [f"{name}: {fault}" for fault in faults])


if __name__ == "__main__":
    main()
