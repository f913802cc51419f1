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
def test_who_is_late_goes_by_the_clubs_time_zone(host, day, monkeypatch, minute, late):
    state = host.http.app.state
    in_brussels_summer_time = datetime(2026, 9, 28, 11, minute, 30, tzinfo=UTC)
    monkeypatch.setitem(state, "runtime", replace(state.runtime, clock=lambda: in_brussels_summer_time))
    assert column(sign_in(day, [1])["attendance"], "late") == [late]


def test_the_seed_of_a_dry_run_repeats_its_draw(day):
    sign_in(day, range(1, 11))
    preview = day.post("/rounds", {}, dry_run=True)
    assert day.post("/rounds", {"seed": preview["seed"]}) == preview


def test_the_list_of_boompjes_leaves_out_those_of_a_round_that_was_drawn_again(season, day):
    sign_in(day, range(1, 5))
    day.post("/rounds", {})
    day.post("/rounds/1/redraw")
    assert column(season.get("/boompjes")["boompjes"], "number") == [2]


def test_a_bulletin_is_read_at_the_event_that_published_it(season, day):
    play(season, [1, 2, 3, 4])
    (late,) = seat(season, [4, 3, 2, 1])
    bulletin = day.post("/close")
    late.post("/totals", {"scores": [30, 10, -10, -30]})

    published = season.get("/events", type="bulletin.published")["events"][0]
    assert (bulletin["published_position"], bulletin["hash"]) == (published["position"], published["hash"])
    assert season.get("/bulletins/1")["standings"] == bulletin["standings"] != season.get("/standings")["standings"]


def test_a_player_comes_with_their_row_of_the_standings_which_can_end_at_a_day(season):
    play(season, [1, 2, 3, 4])
    (later,) = seat(season, [1, 2, 3, 4], day=DAYS[1])
    later.post("/totals", {"scores": [10, 30, -10, -30]})
    assert season.get("/members/1")["standing"]["points"] == 16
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
    assert len(season.get("/events", type="tiebreak_deal.recorded")["events"]) == 4


def test_a_season_has_days_of_its_own_and_starts_like_an_earlier_one(club):
    club.post("/seasons", {"id": "lente", "days": ["2027-03-04"], "rules": {"preset": "iwwa", "cap": 12}})
    club.put("/seasons/lente/fixed-tables/3", {"table": 2})
    form = {"id": "herfst", "days": ["2027-10-14", "2027-10-07"], "like": "lente", "rules": {"dame_cents": 50}}

    made, earlier = club.post("/seasons", form), club.get("/seasons/lente")

    assert column(made["days"], "date") == ["2027-10-07", "2027-10-14"]
    assert (made["rules"], made["fixed_tables"]) == (earlier["rules"] | {"dame_cents": 50}, [{"member": 3, "table": 2}])
    assert club.refused("POST", "/seasons", form | {"id": "winter", "like": "zomer"}) == (422, "unknown_season")
    assert club.post("/seasons/herfst/days", {"date": "2027-08-05"})["days"][0]["date"] == "2027-08-05"
