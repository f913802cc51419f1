from dataclasses import replace
from datetime import timedelta

from tests.support.apps import serving
from tests.support.client import Client, found_club

DAY = "/days/2026-09-28"


def test_after_the_deciding_deal_a_tiebreaks_pass_writes_nothing_and_reads_for_an_hour(runtime):
    passed = [timedelta()]
    with serving(replace(runtime, clock=lambda: runtime.clock() + passed[0])) as http:
        club = found_club(Client(http))
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": {"tiebreak_deals": 1}})
        season = club.at("/seasons/2026-2027")
        season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
        season.post("/boompjes/1/totals", {"scores": [5, 5, -4, -6]})
        season.post(f"{DAY}/close")
        season.post("/finish", {})
        season.post("/tiebreaks", {"volunteers": [3, 4]})
        table = replace(season.at("/boompjes/2"), token=season.get("/boompjes/2/pass")["token"])
        sol = {"contract": "sol5", "players": [2], "tricks": 5}
        table.post("/deals", sol)

        passed[0] = timedelta(minutes=50)
        assert table.get()["tiebreak"]["winner"] == 2
        assert table.refused("POST", "/deals", sol) == (409, "boompje_finished")
        assert table.refused("POST", "/penalties", {"kind": "troel_unannounced", "players": [2]}) == (409, "day_closed")
        strike = {"action": "void_line", "boompje": 2, "line": 1, "reason": "Sore loser"}
        assert replace(season, token=table.token).refused("POST", "/corrections", strike) == (403, "wrong_role")

        passed[0] = timedelta(minutes=61)
        assert table.refused("GET") == (401, "pass_expired")
