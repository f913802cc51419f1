"""A full hall on one worker, and what another club notices of it."""

import asyncio
import itertools
import re
import statistics
import time
from contextlib import AsyncExitStack
from random import Random

from benchmarks.speed.figures import MEMBERS, Figure
from benchmarks.speed.load import connection, request
from benchmarks.speed.seasons import DEALS, copy_season, found_club, play_season
from domain.club.tokens import TokenForm
from domain.season.sheets.lines import TotalsForm
from service.club.tokens import issue_token
from service.core.access import club_access
from service.season.seasons import season_access
from service.season.sheets import record_totals
from tests.support.server import Server, boompje_after

PHONES = 200
POLL_SECONDS = 5  # as the pages' script has it
HALL_SECONDS = 40
FEEDS = 800
FEED_SECONDS = 10
PAGE = "/clubs/usual/seasons/hall"
EXPORTS = [
    *(f"lines.xlsx?locale={locale}" for locale in ("nl_BE", "fr_BE", "de_CH", "en_GB")),
    *("lines.csv", "boompjes.xlsx", "boompjes.csv", "standings.xlsx"),
]

# Every query and transaction takes a connection from its datastore. Each time, this adds a byte to a file.
COUNT_QUERIES = """
import os
import journal.postgres.database, journal.sqlite.database
tally = os.open({path!r}, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
for store in (journal.postgres.database._Datastore, journal.sqlite.database._Datastore):
    def counted(self, take=store.get_connection, **options):
        os.write(tally, b".")
        return take(self, **options)
    store.get_connection = counted
"""


def measure(bench):
    folder = bench.folder
    copy_season(bench.operator, "usual", "whole", "hall")
    tables = iter(bench.open_tables("usual", "hall", 20))
    board = club_access(bench.operator, "usual")
    cards = [issue_token(board, TokenForm("member", member=number + 1)).token for number in range(MEMBERS)]

    deals = _deals_of_another_club(bench)
    port = bench.server.port
    idle = statistics.median(asyncio.run(_beside(port, deals, asyncio.sleep(5))))
    finishes = (
        bench.request("usual", "hall", f"/boompjes/{table.number}/totals", {"scores": [9, 3, -4, -8]})
        for table in tables
    )
    times = asyncio.run(_beside(port, deals, _hall(port, cards, finishes)))
    what = "a bystander's deal, 99th percentile, beside {} / its idle median"
    yield Figure(what.format(f"{PHONES} phones"), _percentile_99(times), idle, "ms", at_most=20)
    times = asyncio.run(_beside(port, deals, _exports(port)))
    yield Figure(what.format(f"{len(EXPORTS)} exports"), _percentile_99(times), idle, "ms", at_most=40)
    yield Figure("its slowest deal beside those exports / a second", max(times), 1000, "ms", at_most=1)

    tally = folder / "queries"
    counting = boompje_after(COUNT_QUERIES.format(path=str(tally)))
    with Server(bench.operator.runtime.settings.database_url, command=counting) as server:
        many, one = (asyncio.run(_queries(bench, server, tally, tables, feeds)) for feeds in (FEEDS, 1))
    yield Figure(f"queries with {FEEDS} live feeds of a season / with one", many, one, "/s", at_most=3)


def _poll(card, language, etag):
    cookie = [f"Cookie: boompje_token={card}"] if card else []
    return request(PAGE, etag=etag, headers=[f"Accept-Language: {language}", *cookie, "Boompje-Script: 1"])


def _deals_of_another_club(bench):
    bench.tokens["other"] = found_club(bench.operator, "other", MEMBERS)
    play_season(bench.operator, "other", "whole", rounds=1)
    tables = bench.open_tables("other", "whole", 180)
    bench.time("other", "whole", "/standings")
    return (bench.deal("other", "whole", table) for table in tables for _ in range(DEALS))


async def _beside(port, deals, load):
    """Ten deals a second while the load lasts. Each is timed from when it was due, so a delay cannot hide others."""
    running, times = asyncio.ensure_future(load), []
    async with connection(port) as send:
        began = time.perf_counter()
        for due in (began + count / 10 for count in itertools.count()):
            await asyncio.sleep(due - time.perf_counter())
            if running.done():
                break
            late = time.perf_counter() - due
            times.append(await _timed(send(next(deals), 201)) + (1000 * late if late > 0.002 else 0))
    await running
    return times


async def _hall(port, cards, finishes):
    """Every member has a card, the other phones read without one, and every tenth reads French."""
    ends, lot = time.monotonic() + HALL_SECONDS, Random(1)

    async def phone(number):
        card, language, etag = cards[number] if number < len(cards) else None, "nl" if number % 10 else "fr", None
        await asyncio.sleep(lot.uniform(0, POLL_SECONDS))
        async with connection(port) as send:
            while time.monotonic() < ends:
                etag = re.search(rb"etag: (\S+)", await send(_poll(card, language, etag), 200, 304))[1].decode()
                await asyncio.sleep(min(POLL_SECONDS, ends - time.monotonic()))

    async def tables():
        async with connection(port) as send:
            for _ in range(HALL_SECONDS // 10):
                await asyncio.sleep(5)
                await send(next(finishes), 201)
                await asyncio.sleep(5)

    await asyncio.gather(tables(), *map(phone, range(PHONES)))


async def _exports(port):
    async def download(name):
        async with connection(port) as send:
            await send(request(f"/v1{PAGE}/{name}"), 200)

    await asyncio.gather(*map(download, EXPORTS))


async def _queries(bench, server, tally, tables, feeds):
    """Another process finishes a table every two seconds, and every feed must hear of each."""
    position = season_access(bench.operator, "usual", "hall").position
    follow = bench.request("usual", "hall", f"/events/live?after={position}")
    async with AsyncExitStack() as stack:
        readers = []
        for _ in range(feeds):
            reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
            stack.callback(writer.close)
            writer.write(follow)
            await reader.readuntil(b"listening")
            readers.append(reader)
        await asyncio.sleep(1)
        before, began = tally.stat().st_size, time.monotonic()
        for count in range(1, FEED_SECONDS // 2 + 1):
            season = season_access(bench.operator, "usual", "hall")
            written = record_totals(season, next(tables).number, TotalsForm((9, 3, -4, -8))).position
            for reader in readers:
                await asyncio.wait_for(reader.readuntil(b"id: %d" % written), 30)
            await asyncio.sleep(began + 2 * count - time.monotonic())
        return (tally.stat().st_size - before) / (time.monotonic() - began)


async def _timed(answer):
    began = time.perf_counter()
    await answer
    return 1000 * (time.perf_counter() - began)


def _percentile_99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
