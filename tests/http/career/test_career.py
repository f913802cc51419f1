"""What a career and the records count, and what they leave out."""

import re

import pytest

from tests.http.imports.files import typed

FIRST_WINS, SECOND_WINS = [9, 3, -4, -8], [3, 9, -4, -8]


def league(club, year, *sheets, **rules):
    """One boompje of members 1 to 4 on each day, in which member 3 catches the dames."""
    days = [f"{year}-03-0{day}" for day in (1, 2, 3)]
    club.post("/seasons", {"id": str(year), "days": days, "rules": rules})
    season = club.at(f"/seasons/{year}")
    for number, (day, scores) in enumerate(zip(days, sheets, strict=False), 1):
        season.post(f"/days/{day}/rounds", {"tables": [[1, 2, 3, 4]]})
        season.post(f"/boompjes/{number}/totals", {"scores": scores, "dames": [0, 0, 4, 0]})
    return season


def evening(club, *deals, **rules):
    ready = club.post("/play", {"players": [1, 2, 3, 4], "rules": rules | {"deals_per_boompje": len(deals)}})
    for deal in deals:
        club.post(f"/seasons/{ready['season']}/boompjes/{ready['number']}/deals", deal)


def vragen(partner, tricks):
    return {"contract": "vragen", "players": [1, partner], "tricks": tricks}


def page(club, path):
    headers = {"Cookie": f"boompje_token={club.token}", "Accept-Language": "en"}
    answer = club.http.get(club.path.removeprefix("/v1") + path, headers=headers, follow_redirects=False)
    return answer.headers.get("location") or answer.text


def test_a_tiebreak_gives_the_title_and_counts_for_nothing_else(club):
    season = league(club, 2024, FIRST_WINS, SECOND_WINS, tiebreak_deals=1)
    season.post("/finish", {})
    season.post("/tiebreaks", {"volunteers": [5, 6]})
    assert club.get("/records")["most_titles"] == []
    season.post("/boompjes/3/deals", {"contract": "solo_slim", "won": [2]})
    career, records = club.get("/members/1/career"), club.get("/records")
    assert (career["boompjes"], career["places"], career["score"], career["titles"]) == (2, [1, 1, 0, 0], 12, 0)
    assert [(one["rank"], one["final_place"]) for one in career["seasons"]] == [(1, 2)]
    assert (records["most_titles"], records["most_dames"], records["solo_slims"]) == ([2], [3], [])
    assert records["damesvangers"] == [{"member": 3, "name": "Speler 3", "season": "2024", "dames": 8}]
    assert [(row["rank"], row["member"]) for row in records["table"]] == [(1, 1), (1, 2), (3, 3), (4, 4)]


def test_imported_points_count_for_the_rank_alone(club):
    rows = typed("datum;ronde;naam;punten;dames", "02/03/2024;1;Speler 2;10;4", "02/03/2024;1;Speler 9;1;0")
    league(club, 2024, FIRST_WINS).post("/imports/sheets", rows, dames="owed")
    career = club.get("/members/2/career")
    assert [career[key] for key in ("boompjes", "imported", "places", "score", "dames")] == [1, 1, [0, 1, 0, 0], 3, 0]
    assert [day["rank"] for day in career["seasons"][0]["days"]] == [2, 1]
    assert [(row["member"], row["rank"]) for row in club.get("/records")["table"]][-1] == (9, None)
    assert "only the points are known: 1." in page(club, "/members/9/career")


def test_nobody_is_the_best_partner_on_a_handful_of_deals(club):
    evening(club, *[vragen(2, 9)] * 9, *[vragen(3, 8)] * 5, *[vragen(3, 7)] * 4)
    assert club.get("/members/1/career")["best_partners"] == []
    evening(club, vragen(3, 7), *[vragen(4, 8)] * 6, *[vragen(4, 7)] * 7)
    assert club.get("/members/1/career")["best_partners"] == [3]
    assert "Best partner: Speler 3, with 5 of 10 made." in page(club, "/members/1/career")


def test_friends_who_only_play_evenings_have_a_running_total_and_a_bid_of_thirteen_is_a_solo_slim(club):
    evening(club, vragen(2, 8))
    evening(club, {"contract": "alleen", "players": [3], "bid": 13, "tricks": 13}, preset="rikken")
    records = club.get("/records")
    assert [(row["member"], row["score"]) for row in records["table"]] == [(3, 208), (1, -68), (2, -68), (4, -72)]
    assert [(one["member"], one["made"]) for one in records["solo_slims"]] == [(3, True)]
    assert "<polyline" in page(club, "/members/3/career")


def test_a_members_seasons_link_to_each_other_past_those_they_missed(club):
    for year, sheets in ((2024, [FIRST_WINS]), (2021, [FIRST_WINS]), (2022, []), (2023, [SECOND_WINS])):
        league(club, year, *sheets)
    evening(club, vragen(2, 8))
    link = re.compile(r'/seasons/([\w-]+)/members/1" rel="(\w+)"')
    assert [link.findall(page(club, f"/seasons/{year}/members/1")) for year in (2021, 2023, 2024)] == [
        [("2023", "next")],
        [("2021", "prev"), ("2024", "next")],
        [("2023", "prev")],
    ]


def test_a_merged_number_leads_to_the_member_who_remains(club):
    league(club, 2024, FIRST_WINS)
    club.post("/members/1/merge", {"into": 9, "reason": "Dubbel"})
    assert club.get("/members/1/career")["merged_into"] == 9
    assert page(club, "/members/1/career").endswith("/members/9/career")
    assert club.refused("GET", "/members/99/career") == (404, "not_found")


@pytest.mark.parametrize("path", ["/records", "/members/1/career"])
def test_an_empty_club_says_so(club, path):
    assert "No finished boompje yet" in page(club, path)
