"""Two real servers on one database, of which one has a write that takes longer than the other's pauses."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor, wait

from domain.bank.imports import MAX_MOVEMENTS
from tests.http.kas.steps import IBAN, SEPTEMBER, bank_csv
from tests.support.client import Client, found_club
from tests.support.server import Server

TABLES, DEALS = 30, 16
DEAL = {"contract": "vragen", "tricks": 9}


def test_the_largest_bank_file_gets_through_while_another_process_enters_deals(database_url):
    with Server(database_url) as kassiers, Server(database_url) as scorers, ThreadPoolExecutor(1) as pool:
        club, members = found_club(Client(kassiers.http), members=0), range(1, 4 * TABLES + 1)
        club.post("/imports/members", "\n".join(["nummer,naam", *(f"{one},Speler {one}" for one in members)]).encode())
        club.put("/bank-account", {"iban": IBAN})
        club.post("/seasons", {"id": "year", "start_year": 2026})
        season = club.at("/seasons/year")
        tables = season.post(f"/days/{SEPTEMBER}/rounds", {"tables": [[*members[n::TABLES]] for n in range(TABLES)]})
        elsewhere, first = Client(scorers.http, season.path), dt.date(2026, 10, 1)
        rows = [(first + dt.timedelta(n // 50), 100 + n, f"Betaler {n}", "gift") for n in range(MAX_MOVEMENTS)]

        importing, entered = pool.submit(season.post, "/imports/bank", bank_csv(*rows)), 0
        while entered < TABLES * DEALS and wait([importing], timeout=0.1).not_done:
            table = entered % TABLES + 1
            elsewhere.post(f"/boompjes/{table}/deals", DEAL | {"players": [table, table + TABLES]})
            entered += 1

        assert (importing.result()["added"], 0 < entered < TABLES * DEALS) == (MAX_MOVEMENTS, True)
        assert season.get()["position"] == tables["position"] + entered + 1 + MAX_MOVEMENTS
