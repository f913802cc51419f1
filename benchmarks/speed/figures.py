"""The measurements, on one database. Each gives rows of the table."""

import datetime as dt
import gc
import re
import statistics
import time
import tracemalloc
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from api.cli.operator import operator_request
from benchmarks.speed.baselines import bare_server, pyskat_milliseconds
from benchmarks.speed.load import medians, milliseconds, per_second, request
from benchmarks.speed.seasons import DEALS, copy_season, found_club, play_round, play_season
from domain.season.calendar import DateForm
from journal.store import Journal
from service.core.request_context import RequestContext
from service.core.settings import Settings
from service.season.calendar import add_day
from service.season.seasons import season_access
from service.season.standings import get_standings
from service.topics.club import stream_address
from service.topics.season import SEASON
from tests.support.server import Server

CLIENTS = 16
MEMBERS = 60
TABLES = MEMBERS // 4
STORED_SEASONS = 200


class Figure(NamedTuple):
    what: str
    ours: float
    baseline: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None


@dataclass
class Bench:
    """Sets up each thing when a measurement first asks for it. `operator` and `server` have the club "usual"."""

    stack: ExitStack
    folder: Path
    new_database: Callable[[], str]
    old_seasons: int
    made: dict = field(default_factory=dict)
    tokens: dict = field(default_factory=dict)

    def once(self, make, *arguments):
        if (key := (make, *arguments)) not in self.made:
            self.made[key] = make(self, *arguments)
        return self.made[key]

    @cached_property
    def operator(self):
        operator = self.stack.enter_context(operator_request(Settings(self.new_database())))
        self.tokens["usual"] = _played_club(operator, "usual", MEMBERS)
        return operator

    @cached_property
    def server(self):
        return self.stack.enter_context(Server(self.operator.runtime.settings.database_url))

    @cached_property
    def bare(self):
        return self.stack.enter_context(bare_server(self.new_database(), self.folder))

    def add_large_club(self):
        if "large" not in self.tokens:
            self.tokens["large"] = _played_club(self.operator, "large", 10 * MEMBERS)

    def request(self, club, season, path, body=None, etag=None):
        return request(f"/v1/clubs/{club}/seasons/{season}{path}", self.tokens[club], body, etag)

    def time(self, *arguments, status=200):
        return milliseconds(self.server.port, self.request(*arguments), status)

    def deal(self, club, season, table):
        return self.request(club, season, f"/boompjes/{table.number}/deals", _deal_at(table))

    def batch(self, club, season, table):
        lines = [{"key": str(number), "entry": _deal_at(table)} for number in range(DEALS)]
        return self.request(club, season, f"/boompjes/{table.number}/lines", {"lines": lines})

    def time_deal(self, club, season, table):
        return milliseconds(self.server.port, self.deal(club, season, table), 201)

    def open_tables(self, club, season, count):
        """Empty sheets on extra days, after the whole season."""
        tables = []
        while len(tables) < count:
            access = season_access(self.operator, club, season)
            date = max(access.state.days) + dt.timedelta(days=1)
            add_day(access, DateForm(date))
            for _ in range(3):
                tables += play_round(season_access(self.operator, club, season), date, 0, Random(len(tables)))
        return tables[:count]

    def read_rows(self, club):
        journal, address = self.operator.runtime.journal, stream_address(SEASON, club, "whole")
        gc.collect()
        gc.freeze()  # or this process's own heap would slow the baseline down
        began = time.perf_counter()
        journal.read(address)
        return 1000 * (time.perf_counter() - began)

    def first_read(self, club):
        self.server.restart()
        return self.time(club, "whole", "/standings")


def _played_club(operator, club, members):
    token = found_club(operator, club, members)
    play_season(operator, club, "whole")
    return token


def _deal_at(table):
    return {"contract": "vragen", "players": table.players[:2], "tricks": 9}


def deals_a_second(bench):
    copy_season(bench.operator, "usual", "whole", "busy")
    singly, in_batches = [], []
    for _ in range(7):
        tables = bench.open_tables("usual", "busy", 6 * CLIENTS)
        ours = [
            [bench.deal("usual", "busy", t) for t in tables[client : 2 * CLIENTS : CLIENTS] for _ in range(DEALS)]
            for client in range(CLIENTS)
        ]
        batches = [
            [bench.batch("usual", "busy", t) for t in tables[2 * CLIENTS + client :: CLIENTS]]
            for client in range(CLIENTS)
        ]
        sheets = [
            [request(f"/sheets/{bench.bare.http.post('/sheets').text}", body={"tricks": 9}) for _ in one]
            for one in ours
        ]
        bench.time("usual", "busy", "/standings")
        deals, bare = per_second(bench.server.port, ours, 201), per_second(bench.bare.port, sheets, 201)
        singly.append((deals, bare))
        in_batches.append((DEALS * per_second(bench.server.port, batches, 201), bare))
    yield Figure("deals entered, 16 clients / bare load and append", *medians(singly), "/s", at_least=1.25)
    yield Figure("the same in batches of 16 / bare load and append", *medians(in_batches), "/s", at_least=6)


def last_deal(bench):
    first_and_last, standings, pyskat = [], [], pyskat_milliseconds(bench.folder)
    for slug in "abcd":
        play_season(bench.operator, "usual", f"new-{slug}", rounds=1, deals_in_last=0)
        play_season(bench.operator, "usual", f"old-{slug}", deals_in_last=DEALS - 2)
        new, old = (
            list(season_access(bench.operator, "usual", f"{age}-{slug}").state.boompjes.values())[-TABLES:]
            for age in ("new", "old")
        )
        for age in ("new", "old"):
            bench.time("usual", f"{age}-{slug}", "/standings")
        for first, last in zip(new, old, strict=True):
            bench.time_deal("usual", f"old-{slug}", last)
            first_and_last.append(
                (bench.time_deal("usual", f"old-{slug}", last), bench.time_deal("usual", f"new-{slug}", first))
            )
            standings.append(bench.time("usual", f"old-{slug}", "/standings"))
    yield Figure("the season's last deal / its first", *medians(first_and_last), "ms", at_most=1.2)
    yield Figure(
        "standings right after a boompje finishes / pyskat", statistics.median(standings), pyskat, "ms", at_most=0.004
    )


def standings_reads(bench):
    bench.time("usual", "whole", "/standings")
    path, headers = "/v1/clubs/usual/seasons/whole/standings", {"Authorization": f"Bearer {bench.tokens['usual']}"}
    etag = bench.server.http.get(path, headers=headers).headers["etag"]
    for what, tag, status in (("standings reads", None, 200), ("the same with ETag and 304", etag, 304)):
        ours, bare = (
            [[one] * 200] * CLIENTS
            for one in (bench.request("usual", "whole", "/standings", etag=tag), request("/health"))
        )
        samples = [
            (per_second(bench.server.port, ours, status), per_second(bench.bare.port, bare, 200)) for _ in range(7)
        ]
        yield Figure(f"{what} / bare threaded GET", *medians(samples), "/s", at_least=0.3)


def replays(bench):
    yield Figure(
        "first read after a restart / reading its rows",
        *medians((bench.first_read("usual"), bench.read_rows("usual")) for _ in range(5)),
        "ms",
        at_most=4,
    )
    season = season_access(bench.operator, "usual", "whole")
    ends = sorted({record.last for record in season.stream.records()})
    middle = ends[len(ends) // 2 - 5 : len(ends) // 2 + 6]
    samples = [
        (bench.time("usual", "whole", f"/standings?as_of={position}"), bench.read_rows("usual")) for position in middle
    ]
    yield Figure("standings as of mid-season / reading its rows", *medians(samples), "ms", at_most=4)
    void = [{"action": "void_line", "boompje": number, "line": 7, "reason": "Benchmark"} for number in range(50, 71)]
    samples = [
        (bench.time("usual", "whole", "/corrections?dry_run=true", one), bench.read_rows("usual")) for one in void
    ]
    yield Figure("a correction as a dry run / reading its rows", *medians(samples), "ms", at_most=1)


def ten_times_the_size(bench):
    bench.add_large_club()
    yield Figure(
        "ten times the season: memory / the usual",
        _megabytes(bench, "large"),
        _megabytes(bench, "usual"),
        "MB",
        at_most=12,
    )
    samples = [(bench.first_read("large"), bench.read_rows("large")) for _ in range(3)]
    yield Figure("ten times the season: first read / reading its rows", *medians(samples), "ms", at_most=4)
    tables = {club: bench.open_tables(club, "whole", 8) for club in ("large", "usual")}
    samples = [
        [bench.time_deal(club, "whole", tables[club][table]) for club in tables]
        for table in range(8)
        for _ in range(DEALS)
    ]
    yield Figure("ten times the season: a deal / the usual", *medians(samples), "ms", at_most=1.5)


def many_seasons(bench):
    for number in range(STORED_SEASONS):
        copy_season(bench.operator, "usual", "whole", f"copy-{number}")
    bench.server.restart()
    worker, most = psutil.Process(bench.server.process.pid), 0
    for number in range(STORED_SEASONS):
        bench.time("usual", f"copy-{number}", "/standings")
        most = max(most, worker.memory_info().rss)
    yield Figure(
        f"a worker's memory, {STORED_SEASONS} seasons read in turn / the limit", most / 1e6, 500, "MB", at_most=1
    )


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6


def _megabytes(bench, club):
    """What a worker keeps for the season, once its standings have been read."""
    runtime = bench.operator.runtime
    fresh = RequestContext(replace(runtime, journal=Journal(runtime.journal.database)), trusted=bench.operator.trusted)
    tracemalloc.start()
    get_standings(season_access(fresh, club, "whole"))
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return kept / 1e6
