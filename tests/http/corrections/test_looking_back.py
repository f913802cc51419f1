import re
from datetime import datetime, timedelta, timezone

import pytest

from api.rest.route import IN_SEASON
from api.rest.routes import ROUTES
from tests.http.corrections.steps import (
    NO_CHANGES,
    OCTOBER,
    SEPTEMBER,
    all_dames,
    correct,
    draw,
    on_paper,
    owed,
    play,
    points,
    sol,
    undo,
)

pytestmark = pytest.mark.storage

PLACES = {"date": SEPTEMBER, "round": 1, "boompje": 1, "member": 1, "bulletin": 1, "dispute": 1, "entry": 1}
NEEDS_MORE = re.compile("/movements/|/transfer|/seals/")
READS = [
    route.suffix.format(**PLACES)
    for route in ROUTES
    if route.scope is IN_SEASON and route.method == "GET" and not route.live and not NEEDS_MORE.search(route.suffix)
]


def test_every_read_of_a_season_answers_as_it_did_at_a_position_or_a_time(season):
    play(season, all_dames(1)).post("/finish", {"reason": "Sluitingsuur"})
    season.post("/payments", {"member": 1, "amount": 80})
    season.post("/disputes", {"boompje": 1, "reason": "Klopt niet"})
    season.post(f"/days/{SEPTEMBER}/close")
    last = season.get("/events")["events"][-1]

    def read(**query):
        asked = {path: {"since": 1} if path == "/changes" else {} for path in READS}
        responses = {path: season.send("GET", path, **own, **query) for path, own in asked.items()}
        assert {response.status_code for response in responses.values()} == {200}
        return {path: response.text for path, response in responses.items()}

    then = read()
    correct(season, "replace_line", boompje=1, line=1, entry=all_dames(2))
    season.post("/disputes/1/reject", {"reason": "Al verbeterd"})
    season.post("/payments", {"member": 2, "amount": 80})
    assert read() != then
    assert read(as_of=last["position"]) == read(as_of=last["recorded_at"]) == then


def test_a_time_means_the_last_whole_command_up_to_it_in_any_zone(season):
    draw(season)
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    totals = datetime.fromisoformat(season.get("/events", type="totals.recorded")["events"][0]["recorded_at"])
    moments = [totals - timedelta(microseconds=1), totals.astimezone(timezone(timedelta(hours=2)))]
    assert [season.get(as_of=moment.isoformat())["position"] for moment in moments] == [2, 4]
    assert season.get(as_of="9999-12-31T23:59:59Z")["position"] == season.get(as_of=3)["position"] == 4


@pytest.mark.parametrize("moment", [0, -1, 2, "2000-01-01T00:00:00Z", "0001-01-02T00:00:00+14:00"])
def test_a_moment_outside_the_seasons_life_is_not_found(season, moment):
    assert season.refused("GET", "/standings", as_of=moment) == (404, "unknown_position")
    assert season.send("GET", "/changes", since=1, until=2).json()["field"] == "until"


def test_a_look_back_gives_todays_names(club, season):
    position = on_paper(season).get()["position"]
    club.patch("/members/1", {"name": "Zoë"})
    correct(season, "void_boompje", boompje=1)
    assert season.get("/standings", as_of=position)["standings"][0]["name"] == "Zoë"


def test_through_counts_play_up_to_a_day_with_todays_corrections_and_as_of_without_them(season):
    on_paper(season, dames=(4, 0, 0, 0))
    position = on_paper(season, dames=(0, 4, 0, 0), date=OCTOBER).get()["position"]
    for date in (SEPTEMBER, OCTOBER):
        season.post("/payments", {"member": 4, "amount": 10, "date": date})
    correct(season, "replace_totals", boompje=1, scores=[-9, -3, 3, 9], dames=[0, 0, 4, 0])
    assert points(season, through=SEPTEMBER) == {4: "10", 3: "6", 2: "3", 1: "1"}
    assert points(season, through=SEPTEMBER, as_of=position) == {1: "10", 2: "6", 3: "3", 4: "1"}
    assert owed(season, through=SEPTEMBER) == {3: 80, 4: -10}
    assert season.get("/championship", through=SEPTEMBER)["damesvangers"] == [3]
    assert [len(season.get(f"/{what}", through=SEPTEMBER)[what]) for what in ("boompjes", "payments")] == [1, 1]


def test_the_difference_between_two_positions_runs_either_way(season):
    end = on_paper(season).get()["position"]
    forward, backward = season.get("/changes", since=1), season.get("/changes", since=end, until=1)
    assert [(row["before"], row["after"]["points"]) for row in forward["changes"]["standings"]] == [
        (None, worth) for worth in (10, 6, 3, 1)
    ]
    for part in ("boompjes", "standings"):
        assert backward["changes"][part] == [
            row | {"before": row["after"], "after": row["before"]} for row in forward["changes"][part]
        ]
    undo(season, correct(season, "void_boompje", boompje=1))
    assert season.get("/changes", since=end)["changes"] == NO_CHANGES


def test_a_history_has_every_version_of_every_line_and_the_running_score(season):
    sheet = play(season.as_role("scorer"), sol(1, 5), sol(2, 5))
    board = season.as_role("board")
    correct(board, "replace_line", boompje=1, line=1, entry=sol(1, 4), reason="Het waren er vier")
    undo(board, correct(board, "void_line", boompje=1, line=1))
    history = sheet.get("/history")
    assert [(step["type"], step["scores"]) for step in history["steps"]] == [
        ("round.drawn", [0, 0, 0, 0]),
        ("deal.recorded", [6, -2, -2, -2]),
        ("deal.recorded", [4, 4, -4, -4]),
        ("line.replaced", [-11, 9, 1, 1]),
        ("line.voided", [-2, 6, -2, -2]),
        ("line.replaced", [-11, 9, 1, 1]),
    ]
    first, second = (line["versions"] for line in history["lines"])
    assert [(one["actor"]["role"], one["correction"], one["written"] and one["written"]["entry"]) for one in first] == [
        ("scorer", None, sol(1, 5)),
        ("board", 1, sol(1, 4)),
        ("board", 2, None),
        ("board", 3, sol(1, 4)),
    ]
    event = season.get("/events", type="line.replaced")["events"][0]
    assert (first[1]["reason"], first[1]["recorded_at"], len(second)) == ("Het waren er vier", event["recorded_at"], 1)


def test_the_feed_filters_by_type_boompje_and_member(season):
    first, second = draw(season, [1, 2, 3, 4], [5, 6, 7, 8], drawn_out=[9])
    first.post("/deals", sol(1, 5))
    second.post("/deals", sol(6, 5))
    correct(season, "void_line", boompje=2, line=1)
    season.post("/payments", {"member": 1, "amount": 20})
    correct(season, "amend_rules", rules={"cap": 20})

    def positions(**query):
        return [event["position"] for event in season.get("/events", **query)["events"]]

    assert positions(type="deal.recorded,line.voided") == [4, 5, 6]
    assert positions(boompje=2) == positions(member=5) == [2, 5, 6]
    assert (positions(member=1), positions(member=9), positions(member=10)) == ([2, 4, 7], [3], [])
    assert positions(type="deal.recorded", boompje=2, member=6) == [5]
    assert (season.get("/events", boompje=2, limit=2)["next"], positions(boompje=2, after=5)) == (5, [6])
    assert season.refused("GET", "/events", type="deal.lost") == (422, "unknown_event_type")


def test_a_reason_can_be_erased_and_its_correction_stays(season):
    sheet = play(season, sol(1, 5))
    position = correct(season, "void_line", boompje=1, line=1, reason="Jef speelde vals")["position"]
    season.post(f"/events/{position}/erase")
    shown = [season.send("GET", path).text for path in ("/events", "/corrections", "/boompjes/1/history")]
    assert (["Jef" in text for text in shown], sheet.get()["lines"]) == ([False] * 3, [])
