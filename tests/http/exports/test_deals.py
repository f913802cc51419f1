"""Every deal as tidy data."""

from collections import Counter
from random import Random

import msgspec
import pytest

from service.demo.deals import random_deal
from service.topics.club import stream_address
from service.topics.season import SEASON
from tests.http.exports.reading import OCTOBER, SEPTEMBER, column, download, draw, play, records
from tests.support.client import found_club
from tests.support.storage import running_app

WHY = {"reason": "Fout."}


def test_a_line_is_a_row_for_each_player(club, season):
    sheet = draw(season, SEPTEMBER)
    sheet.post("/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    where = f"2026-2027,{SEPTEMBER},1,1,1,vragen,,8,9"
    assert download(club, "/deals.csv").decode().splitlines() == [
        "season,date,round,boompje,line,contract,penalty,bid,tricks,member,name,role,made,score,dames,status,tiebreak",
        f'{where},1,"Speler 1",declarer,true,3,0,open,false',
        f'{where},2,"Speler 2",defender,,-3,0,open,false',
        f'{where},3,"Speler 3",declarer,true,3,0,open,false',
        f'{where},4,"Speler 4",defender,,-3,0,open,false',
    ]


@pytest.mark.parametrize(
    ("entry", "written", "parts"),
    [
        ({"contract": "sol5", "players": [2], "tricks": 5}, "sol5,,5,5", "defender declarer:true defender defender"),
        ({"contract": "sol6", "players": [2], "tricks": 5}, "sol6,,6,5", "defender declarer:false defender defender"),
        (
            {"contract": "miserie", "won": [1], "lost": [4]},
            "miserie,,,",
            "declarer:true defender defender declarer:false",
        ),
        (
            {"contract": "abondance", "bid": 10, "lost": [3]},
            "abondance,,10,",
            "defender defender declarer:false defender",
        ),
        ({"contract": "dames", "caught": [{"member": 2, "dames": 4}]}, "dames,,,", "player player player player"),
        ({"kind": "revoke", "players": [4], "during": "troel"}, ",revoke,,", "player player player offender"),
    ],
)
def test_each_kind_of_line_says_who_did_what(club, season, entry, written, parts):
    draw(season, SEPTEMBER).post("/penalties" if "kind" in entry else "/deals", entry)
    rows = records(club, "/deals.csv")
    assert set(map(",".join, column(rows, "contract", "penalty", "bid", "tricks"))) == {written}
    assert [":".join(one).rstrip(":") for one in column(rows, "role", "made")] == parts.split()


def test_the_dealer_of_five_sits_out(club):
    club.post("/play", {"players": [1, 2, 3, 4, 5]})
    sheet = club.at(f"/seasons/{club.get('/seasons')['seasons'][0]['id']}/boompjes/1")
    sheet.post("/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    rows = records(club, "/deals.csv")
    assert column(rows, "role") == ["sat_out", "declarer", "defender", "defender", "defender"]
    assert rows[0]["score"] == "0"


def test_the_rows_add_up_to_every_sheet_in_force(club, season):
    lot = Random(1)
    play(season, SEPTEMBER, [12, 4, -6, -10], [0, 0, 3, 1])
    for _ in range(3):
        sheet = draw(season, OCTOBER, players := lot.sample(range(1, 13), 4))
        for _ in range(16):
            sheet.post("/deals", msgspec.to_builtins(random_deal(lot, players, players)))
    season.post("/corrections", {"action": "void_line", "boompje": 2, "line": 3} | WHY)
    season.post("/corrections", {"action": "void_boompje", "boompje": 3} | WHY)
    rows = records(club, "/deals.csv")
    assert Counter(column(rows, "boompje")) == {"1": 4, "2": 4 * 15, "4": 4 * 16}
    for number in (1, 2, 4):
        for seat in season.get(f"/boompjes/{number}")["seats"]:
            own = [row for row in rows if (row["boompje"], row["member"]) == (str(number), str(seat["member"]))]
            for key in ("score", "dames"):
                assert sum(map(int, column(own, key))) == seat[key]


def test_a_line_after_a_tiebreaks_decision_scores_nothing(club, season):
    play(season, SEPTEMBER, [3, 3, -3, -3])
    season.post("/finish", {"close_days": True})
    season.post("/tiebreaks", {"volunteers": [3, 4], "seed": 1})
    sol = {"contract": "sol5", "players": [1], "tricks": 5}
    for _ in range(4):
        season.post("/boompjes/2/deals", sol)
    season.post("/corrections", {"action": "insert_line", "boompje": 2, "entry": sol, "before": 1} | WHY)
    own = [row for row in records(club, "/deals.csv") if (row["tiebreak"], row["member"]) == ("true", "1")]
    assert column(own, "line") == ["5", "1", "2", "3", "4"]
    assert [row["score"] == "0" for row in own] == [False] * 4 + [True]


def test_all_seasons_or_one(club, played):
    for slug, year in (("2025", 2025), ("mistake", 2024), ("old", 2023)):
        day = club.post("/seasons", {"id": slug, "start_year": year})["days"][0]["date"]
        play(club.at(f"/seasons/{slug}"), day, [3, -1, -1, -1])
    club.post("/put-away-seasons", {"season": "mistake"})
    assert column(records(club, "/deals.csv"), "season")[::4] == ["2026-2027", "2026-2027", "old", "2025"]
    assert column(records(club, "/deals.csv", season="mistake"), "season") == ["mistake"] * 4
    for unknown in ("1999", ""):
        assert club.refused("GET", "/deals.csv", season=unknown) == (404, "not_found")


def test_names_are_todays_and_stay_text(club, played):
    club.patch("/members/1", {"name": '=An, "Bo"'})
    club.post("/members/2/erase")
    assert column(records(club, "/deals.csv"), "name")[:3] == ['\'=An, "Bo"', "", "Speler 3"]


def test_a_worker_keeps_none_of_the_seasons_that_it_went_through(database_url, monkeypatch):
    monkeypatch.setattr("api.exports.as_csv.ROWS_AT_ONCE", 3)
    with running_app(database_url) as host:
        club = found_club(host, members=4)
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        play(club.at("/seasons/2026-2027"), SEPTEMBER, [3, -1, -1, -1])
    with running_app(database_url) as host:
        club = host.at(club.path)
        assert column(records(club, "/deals.csv"), "score") == ["3", "-1", "-1", "-1"]
        assert (
            host.http.app.state.runtime.journal.cache.get(stream_address(SEASON, "de-troef", "2026-2027")).position == 0
        )
