"""A season near the limit of a million events."""

from random import Random

from benchmarks.speed.figures import Figure, peak_megabytes
from benchmarks.speed.seasons import found_club, play_round
from domain.core.staleness import nothing
from domain.season.opening import SeasonForm
from domain.season.rules import RulesForm
from domain.season.sheets.lines import DealRecorded, record_deal
from service.core.access import club_access
from service.demo.deals import random_deal
from service.season.seasons import create_season, season_access

MEMBERS = 1000
ROUNDS = 40
DEALS = 96


def measure(bench):
    _play(bench)
    [table] = bench.open_tables("usual", "whole", 1)
    first = bench.first_read("huge")
    yield Figure("960,000 deals: first read / reading its rows", first, bench.read_rows("huge"), "ms", at_most=4)
    bench.time_deal("usual", "whole", table)
    again = bench.time("huge", "whole", "/boompjes/1")
    yield Figure("960,000 deals: a read after a deal in another club / the first", again, first, "ms", at_most=0.01)
    peak = peak_megabytes(bench.server)
    yield Figure("960,000 deals: the worker's peak memory / the limit", peak, 1500, "MB", at_most=1)


def _play(bench):
    """Each table plays one deal over and over, since deciding them all would take an hour."""
    bench.tokens["huge"], lot = found_club(bench.operator, "huge", MEMBERS), Random(1)
    form = SeasonForm("whole", 2026, RulesForm(seating="lot", deals_per_boompje=DEALS))
    days = create_season(club_access(bench.operator, "huge"), form).days

    def deals(season, tables):
        for table in tables:
            [deal] = record_deal(season, table.number, random_deal(lot, table.players, table.players))
            yield from (DealRecorded(table.number, line, deal.entry) for line in range(1, DEALS + 1))

    for index in range(ROUNDS):
        access = season_access(bench.operator, "huge", "whole")
        tables = play_round(access, days[index // 4].date, 0, lot)
        access.write(nothing, lambda season, _, tables=tables: list(deals(season, tables)))
