from dataclasses import replace

from tests.http.season.steps import DAYS, column, play, standings


def tie(season, leaders):
    """Members 1 to `leaders` win one boompje each, from three others who stay below ten points."""
    others = iter(range(13, 40))
    club = replace(season, path=season.path.partition("/seasons")[0])
    tables = [[leader, next(others), next(others), next(others)] for leader in range(1, leaders + 1)]
    for number in range(13, 13 + 3 * leaders):
        club.post("/members", {"name": f"Speler {number}"})
    play(season, *tables)
    return season.post("/finish", {})


def draw(season, *volunteers):
    tables = season.post("/tiebreaks", {"volunteers": volunteers, "seed": 1})["boompjes"]
    return [(season.at(f"/boompjes/{table['number']}"), table) for table in tables]


def deal(boompje, *deals):
    return [boompje.post("/deals", one) for one in deals][-1]


def sol(member, tricks=5):
    return {"contract": "sol5", "players": [member], "tricks": tricks}


def state(season):
    title = season.get("/championship")
    return title["status"], title["contenders"], title["champion"]


def test_prizes_are_provisional_until_a_sole_leader_is_champion(club, season):
    assert season.refused("POST", "/finish", {}) == (409, "nothing_played")
    play(season, [1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], dames=[0, 0, 0, 4])
    season.post(f"/days/{DAYS[0]}/rounds", {"tables": [[1, 4, 8, 12]]})
    assert season.refused("POST", "/finish", {}) == (409, "boompjes_open")
    season.post("/boompjes/4/totals", {"scores": [9, -3, -3, -3], "dames": [0, 2, 2, 0]})
    assert season.get("/championship")["provisional"]
    assert club.get("/honours")["honours"] == []

    title = season.post("/finish", {})

    assert (title["status"], title["provisional"], title["champion"]) == ("decided", False, 1)
    assert (title["vice_champions"], title["damesvangers"]) == ([5, 9], [4, 8])
    assert title["top_ten"] == [1, 5, 9, 2, 6, 10, 4, 8, 12, 3, 7, 11]  # three share tenth place
    assert club.get("/honours")["honours"][0]["champion"] == {"member": 1, "name": "Speler 1"}
    assert season.refused("POST", "/tiebreaks", {}) == (409, "no_tiebreak")


def test_two_leaders_play_four_deals_and_a_volunteer_cannot_win(season):
    title = tie(season, 2)
    assert (title["tiebreak"]["phase"], title["tiebreak"]["volunteers_needed"]) == ("awaiting_draw", 2)
    assert season.refused("POST", "/tiebreaks", {"volunteers": [7]}) == (422, "wrong_volunteers")
    assert season.refused("POST", "/tiebreaks", {"volunteers": [1, 7]}) == (422, "volunteer_contends")
    ((boompje, _),) = draw(season, 7, 8)
    deal(boompje, sol(2), {"contract": "solo_slim", "won": [7]}, sol(7))
    assert state(season) == ("tiebreak", [1, 2], None)

    sheet = deal(boompje, {"contract": "dames", "caught": [{"member": 8, "dames": 4}]})

    assert state(season) == ("decided", [], 2)
    assert (sheet["status"], column(sheet["seats"], "points")) == ("finished", [None] * 4)
    assert season.get("/championship")["vice_champions"] == [1]
    assert [(row["rank"], row["played"]) for row in standings(season).values()][:2] == [(1, 1), (1, 1)]
    assert (season.get("/dames")["owed"], season.get("/championship")["damesvangers"]) == (80, [])
    assert len(season.get("/events", type="tiebreak_deal.recorded")["events"]) == 4
    assert boompje.refused("POST", "/deals", sol(1)) == (409, "boompje_finished")
