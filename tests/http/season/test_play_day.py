from dataclasses import replace
from datetime import UTC, datetime

import pytest
from icalendar import Calendar

from tests.http.season.steps import DAYS, column, play, seat, standings, vragen


@pytest.fixture
def day(season):
    return season.at(f"/days/{DAYS[0]}")


def sign_in(day, members, **body):
    return [day.put(f"/attendance/{member}", body) for member in members][-1]


def seated(drawn):
    return sorted(member for boompje in drawn["boompjes"] for member in boompje["players"])


def test_days_are_moved_added_and_cancelled_and_the_calendar_follows(season):
    def events():
        link = season.get("/calendar-link")["path"]
        return {str(event["uid"]): event for event in Calendar.from_ical(season.http.get(link).content).events}

    december = next(uid for uid, event in events().items() if event.start.month == 12)
    season.patch("/days/2026-12-28", {"date": "2026-12-21"})
    season.post("/days", {"date": "2027-08-31"})
    days = season.expect(200, "DELETE", f"/days/{DAYS[0]}")["days"]

    assert column(days, "date") == [*DAYS[1:3], "2026-12-21", *DAYS[4:], "2027-08-31"]
    assert events()[december].start == datetime(2026, 12, 21, 13, tzinfo=UTC)
    cancelled = [event.start for event in events().values() if event["status"] == "CANCELLED"]
    assert cancelled == [datetime(2026, 9, 28, 12, tzinfo=UTC)]


@pytest.mark.parametrize(("minute", "late"), [(45, False), (46, True)])
def test_signing_in_after_a_quarter_to_two_is_late(host, day, monkeypatch, minute, late):
    state = host.http.app.state
    in_brussels_summer_time = datetime(2026, 9, 28, 11, minute, 30, tzinfo=UTC)
    monkeypatch.setitem(state, "runtime", replace(state.runtime, clock=lambda: in_brussels_summer_time))
    assert column(sign_in(day, [1])["attendance"], "late") == [late]


def test_those_signed_in_are_drawn_and_a_seed_repeats_the_draw(day):
    sign_in(day, range(1, 12))
    day.expect(200, "DELETE", "/attendance/11")
    preview = day.post("/rounds", {"volunteers": [5]}, dry_run=True)

    drawn = day.post("/rounds", {"volunteers": [5], "seed": preview["seed"]})

    assert drawn == preview
    assert sorted(seated(drawn) + drawn["drawn_out"]) == list(range(1, 11))
    assert (drawn["drawn_out"][0], column(drawn["draw_outs"], "cause")) == (5, ["volunteer", "lot"])


def test_a_redrawn_round_gets_new_numbers_and_takes_in_who_came_since(season, day):
    sign_in(day, range(1, 8))
    day.post("/rounds", {})
    sign_in(day, [8])

    drawn = day.post("/rounds/1/redraw")

    assert (column(drawn["boompjes"], "number"), seated(drawn), drawn["drawn_out"]) == ([2, 3], list(range(1, 9)), [])
    assert column(season.get("/boompjes")["boompjes"], "number") == [2, 3]
    assert season.refused("POST", "/boompjes/1/totals", {"scores": [0, 0, 0, 0]}) == (409, "boompje_void")


def test_a_bulletin_stays_as_it_was_published(season, day):
    play(season, [1, 2, 3, 4])
    (late,) = seat(season, [4, 3, 2, 1])
    bulletin = day.post("/close")
    published = season.get("/events", type="bulletin.published")["events"][0]
    assert (bulletin["published_position"], bulletin["hash"]) == (published["position"], published["hash"])
    assert (bulletin["missing_sheets"], column(bulletin["standings"], "points")) == ([2], [10, 6, 3, 1])
    assert day.refused("POST", "/rounds", {"players": [1, 2, 3, 4]}) == (409, "day_closed")

    late.post("/totals", {"scores": [30, 10, -10, -30]})

    assert season.get("/bulletins/1")["standings"] == bulletin["standings"]
    rows = season.get("/standings")["standings"]
    assert [(row["member"], row["rank"]) for row in rows] == [(1, 1), (4, 1), (2, 3), (3, 3)]
    assert season.post("/bulletins")["bulletin"] == 2


def test_standings_tell_a_players_season(season):
    play(season, [1, 2, 3, 4], dames=[3, 1, 0, 0])
    seat(season, [2, 3, 4, 5], drawn_out=[1])
    (boompje,) = seat(season, [1, 2, 3, 4], day=DAYS[1])
    for deal in (vragen(1, 2, 9), vragen(1, 3, 5), {"contract": "miserie", "won": [2]}):
        boompje.post("/deals", deal)
    boompje.post("/finish", {"reason": "Te laat."})

    player = season.get("/members/1")

    # Scores in October: 1 has 3 - 5 - 5, 2 has 3 + 5 + 15, 3 has -3 - 5 - 5, 4 has -3 + 5 - 5.
    row = player["standing"]
    assert [(one["date"], one["points"]) for one in row["per_day"]] == [(DAYS[0], 10), (DAYS[1], 3)]
    assert (row["places"], row["score"], row["left"], row["draw_outs"], row["dames"]) == ([1, 0, 1, 0], 23, 28, 1, 3)
    assert player["contracts"] == [{"contract": "vragen", "made": 1, "lost": 1}]
    assert column(player["boompjes"], "counted") == [True, True]
    assert standings(season, through=DAYS[0])[1]["points"] == 10


def test_the_calendar_speaks_the_clubs_language_and_counts_up_when_the_hour_changes(club, season):
    def calendar():
        text = season.http.get(season.get("/calendar-link")["path"]).text
        return text, Calendar.from_ical(text).events[0]

    club.patch("", {"name": "Troef, harten; en co", "language": "nl"})
    text, before = calendar()
    assert r"X-WR-CALNAME:Troef\, harten\; en co 2026-2027" in text
    assert str(before["summary"]) == "Wiezen bij Troef, harten; en co"
    season.post("/corrections", {"action": "amend_rules", "rules": {"cap": 20}, "reason": "Korter"})
    assert calendar()[1]["sequence"] == before["sequence"]
    season.post("/corrections", {"action": "amend_rules", "rules": {"starts_at": "19:30:00"}, "reason": "Avond"})
    later = calendar()[1]
    club.patch("", {"time_zone": "Europe/London"})
    assert before["sequence"] < later["sequence"] < calendar()[1]["sequence"]


def test_a_cancelled_day_keeps_its_reason(season, day):
    assert day.post("/cancel", {"reason": "Sneeuw"})["cancelled"] == [{"date": DAYS[0], "reason": "Sneeuw"}]


def test_finishing_stops_the_codes_of_an_open_day_and_closing_it_spares_the_tiebreak(season, day):
    def table(number):
        return season.using(season.get(f"/boompjes/{number}/pass")["token"]).at(f"/boompjes/{number}")

    play(season, [1, 2, 3, 4], scores=[5, 5, -4, -6])
    printed = table(1)
    assert column(season.post("/finish", {})["warnings"], "code") == ["day_open"]
    assert printed.refused("POST", "/penalties", {"kind": "troel_unannounced", "players": [1]}) == (401, "pass_expired")

    season.post("/tiebreaks", {"volunteers": [3, 4]})
    printed = table(2)
    day.post("/close")
    for _ in range(4):
        printed.post("/deals", vragen(2, 3))
    assert printed.get()["tiebreak"]["winner"] == 2


def test_a_season_has_days_of_its_own_and_starts_like_an_earlier_one(club):
    club.post("/seasons", {"id": "lente", "days": ["2027-03-04"], "rules": {"preset": "iwwa", "cap": 12}})
    club.put("/seasons/lente/fixed-tables/3", {"table": 2})
    form = {"id": "herfst", "days": ["2027-10-14", "2027-10-07"], "like": "lente", "rules": {"dame_cents": 50}}

    made, earlier = club.post("/seasons", form), club.get("/seasons/lente")

    assert column(made["days"], "date") == ["2027-10-07", "2027-10-14"]
    assert (made["rules"], made["fixed_tables"]) == (earlier["rules"] | {"dame_cents": 50}, [{"member": 3, "table": 2}])
    assert club.refused("POST", "/seasons", form | {"id": "winter", "like": "zomer"}) == (422, "unknown_season")
    assert club.post("/seasons/herfst/days", {"date": "2027-08-05"})["days"][0]["date"] == "2027-08-05"
