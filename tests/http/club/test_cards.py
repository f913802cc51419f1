"""What a member's card opens, and when it stops."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.apps import serving
from tests.support.client import Client, found_club

SEASON, DAY = "/seasons/2026-2027", "/days/2026-09-28"
CLAIM = {"boompje": 1, "reason": "Ik had geen dames"}


def card(club, member):
    return club.using(club.post("/tokens", {"role": "member", "member": member})["token"])


def play(season):
    """Places 1 to 4 for members 1 to 4, and member 3 catches all four dames."""
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 4, 0]})


def test_a_card_says_whose_it_is(club):
    me = Client(club.http, token=card(club, 3).token).get("/v1/me")
    assert (me["role"], me["club"], me["member"]) == ("member", club.get()["id"], 3)
    assert [(token["role"], token["member"]) for token in club.get("/tokens")["tokens"]] == [("member", 3)]


def test_a_card_stops_when_it_is_replaced_or_its_member_is_retired_or_erased(club):
    lost, new, retired, erased = (card(club, member) for member in (1, 1, 2, 3))
    assert [one.send("GET").status_code for one in (lost, new, retired, erased)] == [401, 200, 200, 200]
    club.patch("/members/2", {"retired": True})
    club.post("/members/3/erase")
    club.patch("/members/2", {"retired": False})
    assert [one.send("GET").status_code for one in (new, retired, erased)] == [200, 401, 401]


def test_a_card_reads_its_own_statement_whole_and_no_other(club, season):
    play(season)
    season.post("/payments", {"member": 3, "amount": 10, "note": "Rest volgt", "date": "2026-09-28"})
    own, other = (card(club, member).at(SEASON) for member in (3, 4))
    assert own.get("/members/3/statement") == season.get("/members/3/statement")
    assert "Rest volgt" in own.send("GET", "/members/3/statement").text
    assert other.refused("GET", "/members/3/statement") == (403, "wrong_role")
    assert own.refused("GET", "/boompjes/1", as_of=2) == (403, "wrong_role")


def test_a_card_disputes_in_its_own_name_only_and_follows_the_answer(club, season):
    play(season)
    own, other = (card(club, member).at(SEASON) for member in (3, 4))
    assert own.refused("POST", "/disputes", CLAIM | {"member": 4}) == (403, "wrong_role")
    assert own.post("/disputes", CLAIM)["member"] == 3
    season.post("/disputes", CLAIM)
    season.post("/disputes/1/reject", {"reason": "De tafel zegt van wel"})
    (followed,) = own.get("/disputes")["disputes"]
    assert (followed["reason"], followed["verdict_reason"]) == ("Ik had geen dames", "De tafel zegt van wel")
    assert other.get("/disputes")["disputes"] == []
    assert other.refused("GET", "/disputes/1") == own.refused("GET", "/disputes/2") == (403, "wrong_role")


def test_one_card_cannot_take_all_the_room_for_disputes(club, season):
    play(season)
    own, other = (card(club, member).at(SEASON) for member in (3, 4))
    for _ in range(10):
        own.post("/disputes", CLAIM)
    assert own.refused("POST", "/disputes", CLAIM) == (409, "too_many_disputes")
    other.post("/disputes", CLAIM)


def test_the_overview_has_the_gaps_and_the_debt_of_every_season(club):
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": {"place_points": [10, 6, 3, 1]}})
    club.post("/seasons", {"id": "2027-2028", "start_year": 2027})
    play(club.at(SEASON))
    owed = 4 * club.get(SEASON)["rules"]["dame_cents"]
    own = card(club, 3)
    third = own.get(f"{SEASON}/members/3/overview")
    assert (third["place"], third["owed"], third["transfer"]["amount"], third["other_seasons"]) == (3, owed, owed, [])
    assert [(third[side]["member"], third[side]["by"]) for side in ("behind", "ahead")] == [(2, 3), (4, 2)]
    assert club.get(f"{SEASON}/members/1/overview")["behind"] is None
    later = own.get("/seasons/2027-2028/members/3/overview")
    assert (later["place"], later["owed"], later["other_seasons"]) == (None, owed, [])


def test_contenders_are_told_that_they_are_level_and_sit_in_a_tiebreak(club, season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    for boompje in (1, 2):
        season.post(f"/boompjes/{boompje}/totals", {"scores": [9, 3, -3, -9]})
    season.post("/finish", {"close_days": True})
    season.post("/tiebreaks", {"volunteers": [9, 10]})
    own = season.get("/members/1/overview")
    assert (own["place"], own["level_with"]) == (1, [5])
    assert (own["seating"]["round"], own["seating"]["boompje"]) == (None, 3)


@pytest.fixture
def on(runtime):
    """A season on a clock that the test sets: `on(month, day)`."""
    now = [datetime(2026, 9, 1, tzinfo=UTC)]
    with serving(replace(runtime, clock=lambda: now[0])) as http:
        club = found_club(Client(http))
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})

        def at_noon(month, day):
            now[0] = datetime(2026, month, day, 12, tzinfo=UTC)
            return club.at(SEASON)

        yield at_noon


def whereabouts(season, member):
    overview = season.get(f"/members/{member}/overview")
    seat = overview["seating"]
    return overview["next_day"], seat and (seat["round"], seat["boompje"])


def test_the_overview_follows_a_member_through_the_day(on):
    season = on(9, 28)
    assert whereabouts(season, 1) == ("2026-09-28", None)
    season.post(f"{DAY}/rounds", {"players": [1, 2, 3, 4, 5], "volunteers": [5]})
    assert [whereabouts(season, member)[1] for member in (1, 5, 6)] == [(1, 1), (1, None), None]
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8]})
    season.post(f"{DAY}/rounds", {"players": [1, 2, 3, 4, 5], "volunteers": [1]})
    assert [whereabouts(season, member)[1] for member in (1, 5)] == [(2, None), (2, 2)]
    season.post("/boompjes/2/totals", {"scores": [9, 3, -4, -8]})
    season.post(f"{DAY}/close")
    assert whereabouts(season, 1) == whereabouts(season, 5) == ("2026-10-26", None)


def test_a_day_that_nobody_closed_is_not_taken_for_todays(on):
    on(9, 28).post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    assert whereabouts(on(9, 29), 1) == ("2026-10-26", (1, 1))
    assert whereabouts(on(10, 26), 1) == ("2026-10-26", None)
