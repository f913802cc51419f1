import tempfile
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

import click

from benchmarks.speed import bank, figures, hall, huge, old_club, reads
from tests.support.postgres import Cluster, find_programs

DATABASES = ("sqlite", "postgresql")
# Each gives one row of the table, or a few that are measured together.
ROWS = {
    "deals": figures.deals_a_second,
    "hall": hall.measure,
    "statement": reads.one_statement,
    "workbook": reads.lines_workbook,
    "every-read": reads.every_read,
    **{name: partial(old_club.compare, what=what, ask=ask) for name, (what, ask) in old_club.ASKED.items()},
    "old-career": partial(old_club.over_the_years, what="a career", path="/members/20/career"),
    "old-records": partial(old_club.over_the_years, what="the records", path="/records"),
    "old-deals": old_club.deals_memory,
    "last-deal": figures.last_deal,
    "standings": figures.standings_reads,
    "replays": figures.replays,
    "ten-times": figures.ten_times_the_size,
    "bank": bank.measure,
    "memory": figures.many_seasons,
    "huge": huge.measure,
}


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


def new_databases(database, folder, stack):
    if database == "postgresql":
        return stack.enter_context(Cluster(find_programs(), durable=True)).new_database
    numbers = count()
    return lambda: f"sqlite:///{folder / f'{next(numbers)}.db'}"


@click.command()
@click.option("--database", "databases", multiple=True, type=click.Choice(DATABASES), default=DATABASES)
@click.option("--row", "rows", multiple=True, type=click.Choice(list(ROWS)), default=list(ROWS))
@click.option("--old-seasons", type=click.IntRange(2, 100), default=25, help="The size of the old club.")
def main(databases, rows, old_seasons):
    """Prints a Markdown table for each database. Only what the chosen rows need is set up."""
    for database in databases:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            bench = figures.Bench(stack, folder, new_databases(database, folder, stack), old_seasons)
            print(f"\n| {database}: what / baseline | Boompje | baseline | ratio | target | |")
            print("| --- | ---: | ---: | ---: | --- | --- |")
            for name in sorted(rows, key=list(ROWS).index):
                for figure in ROWS[name](bench):
                    print(row(figure), flush=True)


main()
