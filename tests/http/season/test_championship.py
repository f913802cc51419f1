from tests.http.season.steps import play


def test_the_champion_of_a_finished_season_is_in_the_clubs_honours(club, season):
    play(season, [1, 2, 3, 4])
    assert club.get("/honours")["honours"] == []
    season.post("/finish", {})
    assert club.get("/honours")["honours"][0]["champion"] == {"member": 1, "name": "Speler 1"}
