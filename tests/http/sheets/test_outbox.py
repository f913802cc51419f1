"""Handing in a phone's outbox."""

import pytest

from tests.http.season.steps import DAYS, column, open_season, seat, vragen

TROEL = {"kind": "troel_unannounced", "players": [2]}


def outbox(**entries):
    return {"lines": [{"key": key, "entry": entry} for key, entry in entries.items()]}


@pytest.fixture
def season(club):
    return open_season(club, deals_per_boompje=3)


@pytest.fixture
def sheet(season):
    return seat(season, [1, 2, 3, 4])[0]


@pytest.fixture
def phone(sheet):
    return sheet.using(sheet.get("/pass")["token"])


def test_lines_are_stored_in_order_and_a_key_only_once_whoever_sends_it(sheet, phone):
    first = phone.post("/lines", outbox(a=vragen(1, 2), b=TROEL))
    assert first["stored"] == [{"key": "a", "line": 1}, {"key": "b", "line": 2}]
    again = sheet.post("/lines", outbox(b=TROEL, c=vragen(1, 3), d=vragen(1, 4)))
    assert (column(again["stored"], "line"), again["status"]) == ([2, 3, 4], "finished")
    assert [line["entry"]["players"] for line in again["lines"]] == [[1, 2], [2], [1, 3], [1, 4]]
    assert sheet.refused("POST", "/lines", outbox(a=vragen(3, 4))) == (422, "key_reused")


def test_one_bad_line_stores_none_and_is_named(sheet):
    lines = outbox(a=vragen(1, 2), b=vragen(1, 9))
    assert sheet.refused("POST", "/lines", lines) == (422, "not_at_table")
    assert sheet.send("POST", "/lines", lines).json()["field"] == "lines[1].entry.players"
    assert sheet.refused("POST", "/lines", outbox(**{str(key): vragen(1, 2) for key in range(4)})) == (
        409,
        "boompje_finished",
    )
    assert sheet.refused("POST", "/lines", outbox(**{str(key): TROEL for key in range(101)})) == (422, "out_of_range")
    assert sheet.refused("POST", "/lines", outbox(**{"": TROEL})) == (422, "invalid_key")


def test_an_outbox_is_not_out_of_date_for_its_own_earlier_lines_but_is_for_anothers(sheet, phone):
    read_at = phone.get()["position"]
    phone.post("/lines", outbox(a=TROEL), read_at=read_at)
    phone.post("/lines", outbox(a=TROEL, b=vragen(1, 2)), read_at=read_at)
    sheet.post("/deals", vragen(3, 4))
    longer = outbox(a=TROEL, b=vragen(1, 2), c=vragen(3, 4))
    assert phone.refused("POST", "/lines", longer, read_at=read_at) == (409, "changed_since")


def test_after_the_close_a_phone_learns_what_arrived_and_stores_nothing_new(season, sheet, phone):
    key = {"Idempotency-Key": "first"}
    deal = phone.post("/deals", vragen(1, 2), headers=key)
    phone.post("/lines", outbox(a=vragen(1, 3)))
    season.post(f"/days/{DAYS[0]}/close")
    assert phone.post("/deals", vragen(1, 2), headers=key) == deal
    assert phone.post("/lines", outbox(a=vragen(1, 3)))["stored"] == [{"key": "a", "line": 2}]
    for path, body in (("/lines", outbox(a=vragen(1, 3), b=TROEL)), ("/deals", vragen(1, 4))):
        assert phone.expect(401, "POST", path, body)["code"] == "pass_expired"
    assert sheet.get()["deals"] == 2


def test_lines_go_in_front_of_a_line_and_are_scored_in_that_order(club):
    sheet = seat(open_season(club, preset="kleurenwiezen", deals_per_boompje=2), [1, 2, 3, 4])[0]
    piccolo = {"contract": "piccolo", "won": [1]}
    single = sheet.post("/deals", piccolo)["lines"][0]["scores"]
    lines = outbox(a=piccolo | {"deal": 1}, b={"contract": "pas"}) | {"before": 1}
    assert sheet.refused("POST", "/lines", lines | {"before": 2}) == (422, "unknown_line")
    lines["lines"].reverse()
    after = sheet.post("/lines", lines)
    assert (column(after["lines"], "line"), after["status"]) == ([2, 3, 1], "finished")
    assert column(after["lines"], "scores") == [[0, 0, 0, 0], [2 * points for points in single], single]
    assert sheet.post("/lines", lines)["lines"] == after["lines"]


def test_a_penalty_in_front_of_the_same_one_is_asked_about(sheet):
    sheet.post("/penalties", TROEL)
    lines = outbox(a=TROEL) | {"before": 1}
    assert sheet.refused("POST", "/lines", lines) == (409, "needs_confirmation")
    assert column(sheet.post("/lines", lines, accept="penalty_twice")["lines"], "line") == [2, 1]


def asked(season, correction):
    return column(season.expect(409, "POST", "/corrections", correction)["warnings"], "code")


@pytest.mark.parametrize(
    "way_back",
    [{"action": "undo", "correction": 1}, {"action": "insert_line", "boompje": 1, "before": 1, "entry": vragen(1, 2)}],
    ids=["undone", "written in its place"],
)
def test_a_struck_deal_is_put_back_on_a_full_sheet_only_when_that_is_confirmed(season, sheet, way_back):
    sheet.post("/deals", vragen(1, 2))
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1, "reason": "Wrong"})
    sheet.post("/lines", outbox(a=vragen(1, 2), b=vragen(1, 3), c=vragen(1, 4)))
    way_back = way_back | {"reason": "Right after all"}
    assert (asked(season, way_back), sheet.get()["deals"]) == (["sheet_full"], 3)
    season.post("/corrections", way_back, accept="sheet_full")
    assert sheet.get()["deals"] == 4


def test_a_deal_is_inserted_twice_in_one_place_only_when_that_is_confirmed(season, sheet):
    sheet.post("/deals", vragen(1, 2))
    insert = {"action": "insert_line", "boompje": 1, "before": 1, "entry": vragen(1, 2), "reason": "Forgotten"}
    season.post("/corrections", insert)
    assert (asked(season, insert), sheet.get()["deals"]) == (["inserted_before"], 2)
    season.post("/corrections", insert, accept="inserted_before")
    assert sheet.get()["deals"] == 3
