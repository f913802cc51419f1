"""Exports follow the season's counting, and name the champion."""

import pytest

from tests.http.exports.reading import OCTOBER, SEPTEMBER, cells, column, download, play, records, workbook
from tests.http.season.steps import open_season


def test_standings_by_card_score_gain_the_value_at_the_end_and_mark_what_is_dropped(club):
    season = open_season(club, rank_by="score", counting="best", cap=1, minimum=2)
    play(season, SEPTEMBER, [12, 4, -6, -10])
    play(season, OCTOBER, [30, 20, -20, -30], players=(5, 2, 1, 3))
    assert download(season, "/standings.csv").decode().splitlines()[:5] == [
        "rank,member,name,points,points_exact,played,counted,dames,2026-09-28,2026-10-26,value",
        "1,2,Speler 2,6,6,2,1,0,,20,20",
        "2,1,Speler 1,10,10,2,1,0,12,,12",
        "3,3,Speler 3,3,3,2,1,0,-6,,-6",
        ",5,Speler 5,10,10,1,1,0,,30,30",
    ]
    standings, per_boompje = workbook(season, "/standings.xlsx", locale="en").worksheets
    assert [row["Name"].value[-1] for row in cells(standings)] == list("21354")
    said = [value for row in standings.values for value in row]
    assert "The standings go by card score. A player's best boompje counts. It takes 2 boompjes to get a rank." in said
    first = cells(per_boompje)[0]
    assert [(first[nth].value, "(" in first[nth].number_format) for nth in "12"] == [(4, True), (20, False)]
    season.post(f"/days/{OCTOBER}/close", {})
    assert column(records(season, "/bulletins/1/standings.csv"), "value") == ["20", "12", "-6", "30", "-10"]


@pytest.fixture
def level(season):
    """Members 1 and 2 share first place, and member 4 caught the dames."""
    play(season, SEPTEMBER, [9, 9, -6, -12], [0, 0, 0, 4])
    return season


def test_after_a_tiebreak_the_champion_comes_first(level):
    level.post("/finish", {})
    assert column(records(level, "/prizes.csv"), "prize", "member")[:2] == [("contender", "1"), ("contender", "2")]
    level.post("/tiebreaks", {"volunteers": [3, 4]})
    for _ in range(4):
        level.post("/boompjes/2/deals", {"contract": "sol5", "players": [2], "tricks": 5})
    assert column(records(level, "/standings.csv"), "rank", "member", "final_place", "champion") == [
        ("1", "2", "1", "true"),
        ("1", "1", "2", "false"),
        ("3", "3", "3", "false"),
        ("4", "4", "4", "false"),
    ]
    sheet = workbook(level, "/standings.xlsx", locale="en").worksheets[0]
    assert cells(sheet)[0]["Name"].value == "Speler 2"
    assert "Speler 2 is champion." in [value for row in sheet.values for value in row]
    assert download(level, "/prizes.csv").decode().splitlines() == [
        "prize,prize_name,place,member,name,points,dames,provisional",
        "champion,Champion,1,2,Speler 2,8,0,false",
        "vice_champion,Vice-champion,2,1,Speler 1,8,0,false",
        "top_ten,Top ten,1,2,Speler 2,8,0,false",
        "top_ten,Top ten,2,1,Speler 1,8,0,false",
        "top_ten,Top ten,3,3,Speler 3,3,0,false",
        "top_ten,Top ten,4,4,Speler 4,1,4,false",
        "damesvanger,Damesvanger,4,4,Speler 4,1,4,false",
    ]


def test_prizes_in_october_are_provisional(played):
    assert set(column(records(played, "/prizes.csv"), "provisional")) == {"true"}
    assert cells(workbook(played, "/prizes.xlsx", locale="en").active)[0]["Name"].value == "Speler 2"


def test_lines_are_named_from_the_seasons_own_contracts(club):
    season = open_season(club, contracts=[{"id": "vrij", "name": "Vrije lijn", "kind": "free"}])
    season.post(f"/days/{SEPTEMBER}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/deals", {"contract": "vrij", "scores": [6, -2, -2, -2]})
    assert column(records(season, "/lines.csv"), "contract") == ["Vrije lijn"]


def test_a_period_is_asked_for_with_since_and_cannot_run_backwards(played):
    rows = played.get("/standings", since=OCTOBER, through=OCTOBER)["standings"]
    assert column(rows, "member", "value_exact") == [(2, "19/3"), (3, "19/3"), (4, "19/3"), (1, "1")]
    assert played.refused("GET", "/standings", since=OCTOBER, through=SEPTEMBER) == (422, "invalid_period")
