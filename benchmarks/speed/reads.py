"""Reads that must stay in proportion to what they show, on one database. None is answered from a cache."""

import datetime as dt
import time
from io import BytesIO
from itertools import count
from operator import truediv

from xlsxwriter import Workbook

from api.exports.season import lines_table
from api.pages.site import PAGES
from api.rest.routes import ROUTES
from benchmarks.speed.books import keep_books
from benchmarks.speed.figures import Figure
from benchmarks.speed.load import medians, milliseconds, request
from domain.club.tokens import TokenForm
from projections.season.sheets.boompje import boompje_views
from service.club import tokens
from service.core.access import club_access
from service.season.seasons import season_access

SEASON = "kept"
MEMBER = 2
LAST_DAY = dt.date(2027, 8, 2)
QUERIES = {"REST /changes": "?since=1", "page /disputes/new": "?boompje={boompje}"}
REDIRECTS = ("page /days/{date}/totals", "page /kas/reminders/mail")


class Reader:
    """Reads one club's season as its board or with a member's card, each time after a change."""

    def __init__(self, bench, club):
        keep_books(bench.operator, club, "whole", SEASON, LAST_DAY)
        self.bench, self.club, self.changes = bench, club, count()
        self.card = tokens.issue_token(club_access(bench.operator, club), TokenForm("member", member=MEMBER)).token
        season = season_access(bench.operator, club, SEASON).state
        self.open_table = season.boompjes[len(season.boompjes)]
        self.names = {
            "club": club,
            "season": SEASON,
            "member": MEMBER,
            "date": LAST_DAY,
            "boompje": self.open_table.number,
            "bulletin": len(season.bulletins),
            "seal": season.bulletins[-1].hash,
            "name": "standings.xlsx",
            "action": "amend_rules",
        } | dict.fromkeys(("round", "line", "entry", "movement", "dispute"), 1)

    def time(self, template):
        keeper = {"member": self.open_table.players[next(self.changes) % 2 + 1]}
        self.bench.time(self.club, SEASON, f"/boompjes/{self.open_table.number}/scorekeeper", keeper, status=201)
        token = self.card if "/me/" in f"{template}/" else self.bench.tokens[self.club]
        status = 303 if _short(template) in REDIRECTS else 200
        return milliseconds(self.bench.server.port, _get(template.format_map(self.names), token), status)


def one_statement(bench):
    reader = bench.once(Reader, "usual")
    season = "/v1/clubs/{club}/seasons/{season}"
    one, everyone = f"{season}/members/{{member}}/statement", f"{season}/statements.csv"
    samples = [(reader.time(one), reader.time(everyone)) for _ in range(11)]
    yield Figure("one member's statement / everyone's", *medians(samples), "ms", at_most=0.1)


def lines_workbook(bench):
    reader = bench.once(Reader, "usual")
    access = season_access(bench.operator, reader.club, SEASON)
    sheets = boompje_views(access.state, list(access.state.boompjes.values()), access.position, access.localizer)
    rows = lines_table(sheets, access.localizer, access.state.rules.tariff).for_people().rows
    address = "/v1/clubs/{club}/seasons/{season}/lines.xlsx"
    samples = [(reader.time(address), _bare_workbook(rows)) for _ in range(5)]
    yield Figure("`lines.xlsx` / XlsxWriter alone writing the same cells", *medians(samples), "ms", at_most=1.5)


def every_read(bench):
    """The worst of many ratios is mostly noise, so the three that look worst are measured again, for longer."""
    bench.add_large_club()
    usual, large = bench.once(Reader, "usual"), bench.once(Reader, "large")
    for reader in (usual, large):
        for first_read in ("/boompjes", "/members/{member}/overview", "/yearly-account"):
            reader.time("/v1/clubs/{club}/seasons/{season}" + first_read)  # these load and score the club's seasons
    first = {address: _sample(address, large, usual, at_least=1) for address in addresses()}
    suspects = sorted(first, key=lambda address: truediv(*first[address]))[-3:]
    again = {address: _sample(address, large, usual, at_least=3) for address in suspects}
    worst = max(again, key=lambda address: truediv(*again[address]))
    what = f"ten times the season: the worst of {len(first)} reads and pages ({_short(worst)}) / the usual"
    yield Figure(what, *again[worst], "ms", at_most=13)


def addresses():
    """Every GET of a season in the route tables, but for the live feeds, which never end."""
    rest = [route.path for route in ROUTES if route.method == "GET" and not route.live]
    pages = [page.path for page in PAGES if page.method == "GET"]
    return [path + QUERIES.get(_short(path), "") for path in (*rest, *pages) if "/seasons/{season}" in path]


def _sample(address, large, usual, at_least):
    """Up to nine pairs, as many as fit in half a second."""
    samples = []
    while len(samples) < at_least or (len(samples) < 9 and sum(map(sum, samples)) < 500):
        samples.append((large.time(address), usual.time(address)))
    return medians(samples)


def _short(address):
    return ("REST " if address.startswith("/v1") else "page ") + (address.partition("{season}")[2] or "/")


def _get(address, token):
    if address.startswith("/v1"):
        return request(address, token)
    return request(address, headers=[f"Cookie: boompje_token={token}"])


def _bare_workbook(rows):
    began = time.perf_counter()
    with Workbook(BytesIO(), {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return 1000 * (time.perf_counter() - began)
