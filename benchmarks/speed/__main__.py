import tempfile
from contextlib import ExitStack
from pathlib import Path

import click

from api.cli.operator import operator_request
from benchmarks.speed import figures, hall, huge, reads
from benchmarks.speed.baselines import bare_server, pyskat_milliseconds
from service.core.settings import Settings
from tests.support.postgres import Cluster, find_programs
from tests.support.server import Server

DATABASES = ("sqlite", "postgresql")
PARTS = ("deals", "hall", "speed", "reads", "memory", "huge")


def measure(url, bare_url, folder, parts, pyskat):
    with operator_request(Settings(url)) as request, Server(url) as server, bare_server(bare_url, folder) as bare:
        bench = figures.Bench(request, server, bare, tokens={})
        bench.add_club("usual", figures.MEMBERS)
        if "deals" in parts:
            yield from figures.deals_a_second(bench)
        if "hall" in parts:
            yield from hall.measure(bench, folder)
        if {"speed", "reads"} & set(parts):
            bench.add_club("large", 10 * figures.MEMBERS)
        if "reads" in parts:
            yield from reads.reads(bench)
        if "speed" in parts:
            yield from figures.last_deal(bench, pyskat)
            yield from figures.standings_reads(bench)
            yield from figures.replays(bench)
            yield from figures.ten_times_the_size(bench)
        if "memory" in parts:
            yield from figures.many_seasons(bench)
        if "huge" in parts:
            yield from huge.measure(bench)


def row(figure):
    ratio = figure.ours / figure.baseline
    if figure.at_least:
        target, met = f"≥ {figure.at_least}", ratio >= figure.at_least
    else:
        target, met = f"≤ {figure.at_most}", ratio <= figure.at_most
    ours, baseline = (
        f"{value:,.{0 if value >= 100 else 2}f} {figure.unit}" for value in (figure.ours, figure.baseline)
    )
    return f"| {figure.what} | {ours} | {baseline} | {ratio:.3g} | {target} | {'met' if met else '**missed**'} |"


@click.command()
@click.option("--database", "databases", multiple=True, type=click.Choice(DATABASES), default=DATABASES)
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
def main(databases, parts):
    """Prints a Markdown table for each database."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        pyskat = pyskat_milliseconds(folder) if "speed" in parts else None
        for database in databases:
            urls = [f"sqlite:///{folder / name}" for name in ("boompje.db", "bare.db")]
            if database == "postgresql":
                cluster = stack.enter_context(Cluster(find_programs(), durable=True))
                urls = [cluster.new_database(), cluster.new_database()]
            print(f"\n| {database}: what / baseline | Boompje | baseline | ratio | target | |")
            print("| --- | ---: | ---: | ---: | --- | --- |")
            for figure in measure(*urls, folder, parts, pyskat):
                print(row(figure), flush=True)


main()
