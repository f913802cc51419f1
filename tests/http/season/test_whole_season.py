from random import Random

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from domain.season.evolve import evolve
from service.demo.deals import random_deal
from service.topics.club import stream_address
from service.topics.season import SEASON
from tests.http.season.steps import DAYS, IN_SEAT_ORDER, column, open_season, play, seat, standings, vragen
from tests.support.client import Client, found_club
from tests.support.server import Server

pytestmark = pytest.mark.storage


def test_a_whole_season_reads_the_same_after_a_restart(database_url):
    with Server(database_url) as server:
        season = open_season(found_club(Client(server.http)))
        # Member 1 is last in the very first boompje, whose sheet comes in after all the others.
        (late,) = seat(season, [2, 4, 5, 1])
        for index in range(1, 30):
            (boompje,) = seat(season, [1, 2, 3, 4], day=DAYS[index // 3])
            for _ in range(8):
                boompje.post("/deals", vragen(1, 2, tricks=9))
            for _ in range(7):
                boompje.post("/deals", vragen(1, 3))
            boompje.post("/deals", {"contract": "dames", "caught": [{"member": 4, "dames": 4}]})
        for day in DAYS[:3]:
            play(season, [6, 1, 7, 8], day=day)
        assert standings(season)[1]["points"] == 27 * 10 + 3 * 6
        late.post("/totals", {"scores": IN_SEAT_ORDER})
        season.post("/payments", {"member": 4, "amount": 2000})
        season.post("/finish", {})

        rows = standings(season)
        assert [(rows[m]["played"], rows[m]["counted"]) for m in (1, 2, 3)] == [(33, 30), (30, 30), (29, 29)]
        assert [rows[m]["points"] for m in (1, 2, 3, 4)] == [1 + 26 * 10 + 3 * 6, 10 + 29 * 6, 29 * 3, 6 + 29]
        assert column(season.get("/members/1")["boompjes"], "counted") == [True] * 30 + [False] * 3
        last = season.get("/boompjes/30")["seats"]
        assert (column(last, "points"), column(last, "counted")) == ([10, 6, 3, 1], [False, True, True, True])
        assert season.get("/dames")["owed"] == 29 * 4 * 20 - 2000

        paths = ["", "/standings", "/boompjes", "/dames", "/championship", "/events?limit=1000"]
        before = [season.get(path) for path in paths]
        server.restart()
        assert [season.get(path) for path in paths] == before


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.integers(0, 10**6))
def test_the_live_state_equals_a_replay_from_nothing(host, club, seed):
    lot, season = Random(seed), open_season(club, deals_per_boompje=4, seating="lot")
    drawn = season.post(f"/days/{DAYS[0]}/rounds", {"players": list(range(1, lot.randint(5, 13))), "seed": seed})
    for table in drawn["boompjes"]:
        for _ in range(lot.randint(1, 4)):
            deal = msgspec.to_builtins(random_deal(lot, table["players"], barred_from_pico=table["players"]))
            season.post(f"/boompjes/{table['number']}/deals", deal)
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1, "reason": "Fout."})
    season.post(f"/days/{DAYS[0]}/close")

    journal, address = host.http.app.state.runtime.journal, stream_address(SEASON, club.get()["id"], season.get()["id"])
    stored = journal.read(address)
    assert journal.cache.get(address).state == evolve(None, stored)
