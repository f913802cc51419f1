"""One correction takes a whole import back, and the mended file then comes in."""

import datetime as dt
import re

import pytest

from tests.http.imports.files import POINTS, SCORES, SEPTEMBER, STANDINGS, problems, standings, take, warned

WRONG = dt.date(2026, 9, 29)


def undo(made, **more):
    return {"action": "undo_import", "position": made["position"], "reason": "Wrong date", **more}


def misdated(rows):
    return [[WRONG if cell == SEPTEMBER else cell for cell in row] for row in rows]


def money(season):
    dames = season.get("/dames")
    return dames["paid"], dames["owed"], season.get("/kas")["closing"]["cash"]


@pytest.mark.parametrize("rows", [SCORES, POINTS], ids=["scores", "points"])
def test_a_file_under_a_wrong_date_is_undone_and_imported_again(season, rows):
    calendar = season.get()["days"]
    made = take(season, misdated(rows), dames="paid")
    (listed,) = season.get("/imports")["imports"]
    assert (listed["position"], listed["days"], listed["paid"]) == (made["position"], ["2026-09-29", "2026-10-26"], 160)

    assert season.post("/corrections", undo(made))["correction"] == 1
    assert (standings(season), money(season), season.get()["days"]) == ({}, (0, 0, 0), calendar)
    assert season.get("/imports")["imports"][0]["undone_by"] == 1
    assert season.get("/members/2/statement")["owed"] == 0
    assert standings_then(season, made) == len(STANDINGS)

    assert warned(take(season, rows, dames="paid")) == []
    assert (standings(season), money(season)) == (STANDINGS, (160, 0, 160))
    assert season.get("/audit")["reconciles"]
    assert season.refused("POST", "/corrections", undo(made)) == (409, "already_undone")
    assert season.refused("POST", "/corrections", undo(made, position=1)) == (422, "unknown_import")
    undo_again = {"action": "undo", "correction": 1, "reason": "x"}
    assert season.refused("POST", "/corrections", undo_again) == (409, "not_undoable")


def standings_then(season, made):
    return len(season.get("/standings", as_of=made["position"])["standings"])


@pytest.mark.parametrize(("noted", "owed"), [(None, 0), ([4, 0, 0, 0], 80)])
def test_a_round_that_was_only_filled_waits_for_its_sheets_again(season, noted, owed):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]], "drawn_out": [5]})
    if noted:
        season.post("/boompjes/1/dames", {"dames": noted})
    season.post("/corrections", undo(take(season, SCORES)))

    round = season.get("/days/2026-09-28/rounds/1")
    assert ([one["status"] for one in round["boompjes"]], round["drawn_out"]) == (["open", "void"], [5])
    assert season.get("/dames")["owed"] == owed
    assert take(season, SCORES)["filled"] == [1]
    assert standings(season) == STANDINGS


def test_later_work_is_kept_or_warned_of(season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    made = take(season, SCORES, dames="paid")
    season.post("/corrections", {"action": "reopen_boompje", "boompje": 1, "reason": "Other sheet"})
    season.post("/boompjes/1/totals", {"scores": [3, 1, -1, -3], "dames": [0, 0, 0, 0]})
    season.post("/kas/entries/1/reverse", {"reason": "Not paid"})
    assert season.refused("POST", "/corrections", undo(made), read_at=made["position"]) == (409, "changed_since")
    assert len(season.get("/imports")["imports"]) == 1

    assert "corrected_since" in warned(season.post("/corrections", undo(made)))
    assert standings(season) == {1: ("10", 1, 0), 2: ("6", 1, 0), 3: ("3", 1, 0), 4: ("1", 1, 0)}
    assert money(season) == (0, 0, 0)


def test_the_choices_of_an_import_go_with_it_and_earlier_ones_hold_again(season):
    def named(name, round):
        return [["datum", "ronde", "Wie", "punten"], [SEPTEMBER, round, name, 10]]

    first = take(season, named("Anneke", 1), columns="Wie=name", names="Anneke=5")
    season.post("/corrections", undo(take(season, named("Anneke", 2), names="Anneke=6")))
    assert take(season, named("Anneke", 2), dry_run=True)["first_rows"][0]["member"] == 5
    season.post("/corrections", undo(first))
    assert problems(season, named("Anneke", 1)) == [(1, "naam", "missing_column")]
    assert problems(season, named("Anneke", 1), columns="Wie=name") == [(2, "Wie", "unknown_name")]


def test_days_that_were_closed_on_an_import_open_again_and_those_that_it_added_are_gone(season):
    before = season.get()
    made = take(season, misdated(SCORES))
    for day in (WRONG, "2026-10-26"):
        season.post(f"/days/{day}/close")
    season.post("/corrections", undo(made))
    assert [season.get()[part] for part in ("days", "cancelled")] == [before["days"], []]
    assert season.get("/days/2026-10-26")["bulletin_outdated"]
    season.post("/days", {"date": "2026-12-01"})
    uids = re.findall("UID:(.*)", calendar := season.send("GET", "/calendar.ics").text)
    assert (len(set(uids)), "CANCELLED" in calendar) == (len(before["days"]) + 1, False)

    take(season, SCORES)
    assert season.post("/days/2026-10-26/close")["bulletin"] == 3
    assert standings(season) == STANDINGS


def test_a_day_that_two_files_share_goes_with_the_last_of_them(season):
    first = take(season, misdated(SCORES[:5]))
    second = take(season, misdated([SCORES[0], *SCORES[5:9]]))
    season.post(f"/days/{WRONG}/close")
    season.post("/corrections", undo(first))
    day = season.get(f"/days/{WRONG}")
    assert (day["status"], day["bulletin_outdated"]) == ("closed", True)
    season.post("/corrections", undo(second))
    assert season.refused("GET", f"/days/{WRONG}") == (404, "not_a_play_day")


@pytest.mark.parametrize("closed_before", [True, False])
def test_a_day_whose_sheets_were_filled_is_as_open_as_it_was(season, closed_before):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    if closed_before:
        season.post("/days/2026-09-28/close")
    made = take(season, SCORES[:9])
    if not closed_before:
        season.post("/days/2026-09-28/close")
    season.post("/corrections", undo(made))
    assert (season.get("/days/2026-09-28")["status"] == "closed") == closed_before
