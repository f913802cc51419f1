"""A merge reaches the club, its seasons and its games together, or none of them."""

import pytest

from tests.http.imports.files import standings, typed
from tests.support.client import Client

pytestmark = pytest.mark.storage

DAY = "/days/2026-09-28/rounds"
MERGE = {"into": 1, "reason": "Listed twice"}


@pytest.fixture
def split(club, season):
    """Member 9 won with four dames, which member 1 paid."""
    season.post(DAY, {"tables": [[9, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [30, 10, -10, -30], "dames": [4, 0, 0, 0]})
    season.post("/payments", {"member": 1, "amount": 80})
    club.post("/kratzen", {"id": "abend", "players": [9, 2, 3]})
    club.post("/kratzen/abend/deals", {"outcome": "passed"})
    return season


def owed(season, **query):
    return [season.get(f"/members/{member}/statement", **query)["owed"] for member in (1, 9)]


def test_a_merge_is_shown_made_and_undone(club, split):
    then, card = split.get("/standings"), club.post("/tokens", {"role": "member", "member": 9})["token"]
    shown = club.post("/members/9/merge", MERGE, dry_run=True)
    assert owed(split) == [-80, 80]

    once = {"Idempotency-Key": "merge"}
    made = club.post("/members/9/merge", MERGE, headers=once)
    assert made == shown == club.post("/members/9/merge", MERGE, headers=once)
    assert (made["number"], [game["id"] for game in made["games"]]) == (1, ["abend"])
    assert {row["member"]: row["after"]["owed"] for row in made["seasons"][0]["changes"]["dames"] if row["after"]} == {
        1: 0
    }
    assert (owed(split), standings(split)[1]) == ([0, 0], ("10", 1, 4))
    assert club.get("/kratzen/abend")["players"] == [1, 2, 3]
    assert club.get("/kratzen/abend/history")["history"][-1]["type"] == "seat.merged"
    assert split.get("/boompjes/1/history")["steps"][-1]["reason"] == "Listed twice"
    assert split.get("/standings", as_of=then["position"]) == then
    assert owed(split, as_of=then["position"]) == [-80, 80]
    assert Client(club.http, token=card).send("GET", "/v1/me").status_code == 401
    assert (
        club.get("/events")["events"][-1]["summary"] == "Speler 9 (9) is merged into Speler 1 (1). Reason: Listed twice"
    )

    assert club.post("/members/9/unmerge", {"reason": "Sisters"})["number"] == 9
    assert (owed(split), split.get("/standings")["standings"]) == ([-80, 80], then["standings"])
    assert club.get("/kratzen/abend")["players"] == [9, 2, 3]
    assert [one["undone_by"] for one in split.get("/corrections")["corrections"]] == [2, None]


def test_a_refusal_in_one_game_leaves_every_season_alone(club, split):
    club.post("/boston", {"id": "soir", "players": [1, 9, 3, 4]})
    position = split.get()["position"]
    assert club.refused("POST", "/members/9/merge", MERGE) == (409, "sat_together")
    assert split.get()["position"] == position


def test_files_may_go_on_using_the_merged_name_and_number(club, split):
    club.post("/members/9/merge", MERGE)
    split.post("/imports/sheets", typed("datum;ronde;naam;punten", "26/10/2026;1;Speler 9;6"))
    split.post("/imports/sheets", typed("datum;ronde;nummer;naam;punten", "26/10/2026;2;9;Speler 9;3"))
    assert standings(split)[1] == ("19", 3, 4)
    assert club.post("/imports/members", typed("nummer;naam", "1;Speler 1", "9;Speler 9"))["already_there"] == 2


def test_retiring_warns_of_an_open_account_or_settles_it(club, split):
    warnings = club.patch("/members/9", {"retired": True}, dry_run=True)["warnings"]
    assert [one["detail"] for one in warnings] == ["Speler 9 still owes €0.80."]
    club.patch("/members/9", {"retired": True, "balance": "waived", "guest": True, "in_running_seasons": True})
    assert (owed(split), 9 in standings(split)) == ([-80, 0], False)


def test_a_payment_that_was_read_before_a_merge_is_not_booked_twice(club, season):
    read_at = season.post("/payments", {"member": 9, "amount": 80})["position"]
    club.post("/members/9/merge", MERGE)
    assert season.refused("POST", "/payments", {"member": 1, "amount": 80}, read_at=read_at) == (409, "changed_since")
    assert club.get("/members/9")["merged_into"] == 1
    assert "Speler 9" not in club.send("GET", "/members.csv").text
