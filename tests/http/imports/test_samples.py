"""Lists as address books and score apps give them out."""

import pytest

from tests.support.bank_layouts import sample


def season_of(club):
    club.post("/imports/members", b"naam\nOdile Verbruggen\nWannes Tielemans\nGreet Haesaert\nLowie Daneels")
    club.post("/seasons", {"id": "now", "start_year": 2026})
    return club.at("/seasons/now")


def problems(club, name):
    refusal = season_of(club).expect(422, "POST", "/imports/sheets", sample(name))
    return [(one["code"], one["detail"]) for one in refusal["problems"]]


def test_a_middle_name_is_part_of_the_name(empty_club):
    (member,) = empty_club.post("/imports/members", sample("middle-name.csv"))["members"]
    assert member["name"] == "Odile van der Bruggen"


def test_a_serie_is_a_round(empty_club):
    season = season_of(empty_club)
    answer = season.post("/imports/sheets", sample("serie.csv"))
    assert [one["code"] for one in answer["warnings"]] == ["first_name"] * 4
    assert [one["points_exact"] for one in season.get("/standings")["standings"]] == ["10", "6", "3", "1"]


@pytest.mark.parametrize("fourth", [b"Jef", b"Lowie Daneels", b"Lowie"])
def test_first_names_are_asked_about_if_one_of_them_may_be_someone_elses(empty_club, fourth):
    season = season_of(empty_club)
    empty_club.post("/members", {"name": "Lowie Smet"})
    refusal = season.expect(422, "POST", "/imports/sheets", sample("serie.csv").replace(b"Lowie", fourth))
    assert [one["code"] for one in refusal["problems"][:3]] == ["unknown_name"] * 3


def test_deals_with_their_times_are_no_results(empty_club):
    assert [code for code, _ in problems(empty_club, "deals-with-times.xlsx")] == ["sheet_of_deals"]


def test_statistics_are_no_results(empty_club):
    ((_, cause),) = problems(empty_club, "statistics.csv")
    assert "no dates or rounds" in cause
