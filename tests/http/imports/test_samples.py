"""Lists as address books and score apps give them out."""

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
    season.post("/imports/sheets", sample("serie.csv"), names="Odile=1;Wannes=2;Greet=3;Lowie=4")
    assert [one["points_exact"] for one in season.get("/standings")["standings"]] == ["10", "6", "3", "1"]


def test_deals_with_their_times_are_no_results(empty_club):
    assert [code for code, _ in problems(empty_club, "deals-with-times.xlsx")] == ["sheet_of_deals"]


def test_statistics_are_no_results(empty_club):
    ((_, cause),) = problems(empty_club, "statistics.csv")
    assert "no dates or rounds" in cause
