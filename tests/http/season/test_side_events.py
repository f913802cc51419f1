import datetime as dt
import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import permutations
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from tests.support.client import found_club
from tests.support.pages.browsing import address
from tests.support.pages.plain import submit
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN

FOUR = {"players": [1, 2, 3, 4]}
TOTALS = {"scores": [12, -4, -8, 0], "dames": [0, 0, 0, 0]}


@pytest.fixture
def today():
    return dt.datetime.now(ZoneInfo("Europe/Brussels")).date()


def league_around(day):
    return {"id": "league", "days": [str(day + dt.timedelta(weeks)) for weeks in (-30, 30)]}


def sheet_of(club, ready):
    return club.at(ready["path"].removeprefix(club.path))


def players(ready):
    return [seat["member"] for seat in ready["seats"]]


def test_the_league_keeps_its_place_in_whatever_order_the_seasons_were_made(host, today):
    seasons = [league_around(today), {"id": "evening", "days": [str(today)]}, {"id": "old", "days": ["2001-01-01"]}]
    for number, order in enumerate(permutations(seasons)):
        club = found_club(host, f"in-order-{number}", members=0)
        for season in order:
            club.post("/seasons", season)
        sides = {one["id"]: one["side"] for one in club.get("/seasons")["seasons"]}
        assert sides == {"league": False, "evening": True, "old": False}
        assert (club.get("/seasons/evening")["side"], club.get("/current-season")["season"]) == (True, "league")


def test_a_side_event_is_neither_current_nor_on_the_honours_until_the_board_says_it_is_none(club, today):
    club.post("/seasons", {"id": "evening", "days": [str(today)]})
    club.put("/current-season", {"season": "evening"})
    evening = club.at("/seasons/evening")
    evening.post(f"/days/{today}/rounds", {"tables": [[1, 2, 3, 4]]})
    evening.post("/boompjes/1/totals", TOTALS)
    evening.post("/finish", {})
    club.post("/seasons", league_around(today))
    assert (club.get("/current-season")["season"], club.get("/honours")["honours"]) == ("league", [])
    assert club.refused("PUT", "/current-season", {"season": "evening"}) == (409, "side_event")
    assert evening.get("/championship")["champion"] == 1
    club.patch("", {"language": "en", "public": True})
    assert "Speler 1 has won." in Visitor(club.http).open(address(evening)).text
    evening.patch("", {"side": False})
    assert "Speler 1 is champion." in Visitor(club.http).open(address(evening)).text
    assert club.get("/current-season")["season"] == "evening"
    assert [one["season"] for one in club.get("/honours")["honours"]] == ["evening"]


def test_a_name_and_a_venue_are_public_can_be_mended_and_go_with_an_erased_member(club):
    club.patch("", {"public": True})
    club.post("/members", {"name": "Staf Dubois", "number": 20})
    new = {"id": "feest", "days": ["2026-09-12"], "name": "Feets", "venue": "Bij Staf Dubois"}
    assert club.post("/seasons", new, dry_run=True)["name"] == club.post("/seasons", new)["name"] == "Feets"
    feast = club.at("/seasons/feest")
    assert feast.patch("", {"name": "Feest"})["name"] == "Feest"
    assert [feast.using(None).get()[one] for one in ("name", "venue")] == ["Feest", "Bij Staf Dubois"]
    club.post("/members/20/erase")
    assert (feast.get()["venue"], "Dubois" in club.send("GET", "/events").text) == (None, False)
    assert feast.patch("", {"name": ""})["name"] is None


def test_the_leagues_calendar_has_its_side_events_and_follows_a_new_venue(club, season):
    feast = {"name": "Oudejaarsrikken", "venue": "Café ’t Hoekske", "rules": {"starts_at": "19:30:00"}}
    club.post("/seasons", feast | {"id": "dit-jaar", "days": ["2026-12-31"]})
    club.post("/seasons", {"id": "2027-2028", "start_year": 2027})
    club.post("/seasons", feast | {"id": "volgend-jaar", "days": ["2027-12-31"]})
    club.post("/play", FOUR)
    link = season.get("/calendar-link")["path"]

    def events():
        return Calendar.from_ical(club.http.get(link).content).walk("VEVENT")

    *mondays, before = events()
    assert (len(mondays), before["summary"], before["location"]) == (10, "Oudejaarsrikken", "Café ’t Hoekske")
    assert before["dtstart"].dt == dt.datetime(2026, 12, 31, 18, 30, tzinfo=dt.UTC)
    club.patch("/seasons/dit-jaar", {"venue": "De Kroon"})
    *unchanged, after = events()
    assert (unchanged, after["location"], after["sequence"] > before["sequence"]) == (mondays, "De Kroon", True)


def test_four_names_lead_to_a_sheet_under_the_leagues_contracts(club, today):
    club.post("/seasons", league_around(today) | {"rules": {"preset": "rikken", "minimum": 15}})
    asked = {"players": ["An", "speler 2", 7, "Do"]}
    assert players(club.post("/play", asked, dry_run=True)) == [13, 2, 7, 14]
    assert len(club.get("/members")["members"]) == 12
    ready = club.as_role("scorer").post("/play", asked)
    assert (players(ready), ready["date"], ready["next_deal"]) == ([13, 2, 7, 14], str(today), 1)
    sheet_of(club, ready).post("/deals", {"contract": "rik", "players": [13, 2], "tricks": 8})
    sheet_of(club, ready).post("/finish", {"reason": "Bedtime."})
    evening = club.at(f"/seasons/{ready['season']}")
    assert [(row["rank"], row["value"]) for row in evening.get("/standings")["standings"]] == [(1, 10)] * 2 + [
        (3, -10)
    ] * 2
    assert (evening.get()["side"], club.get("/current-season")["season"]) == (True, "league")


def test_a_second_tap_gets_the_same_sheet_and_another_go_adds_one(club):
    once = {"Idempotency-Key": "tap"}
    first = club.post("/play", FOUR, headers=once)
    assert club.post("/play", FOUR) == first
    reseated = club.post("/play", {"players": [3, 1, 4, 2]})
    assert (reseated["path"], players(reseated)) == (first["path"], [3, 1, 4, 2])
    sheet_of(club, first).post("/totals", TOTALS)
    again, others = club.post("/play", {"players": [1, 2, 3, 4, 5]}), club.post("/play", {"players": [6, 7, 8, 9]})
    assert [(one["season"], one["number"], one["round"]) for one in (again, others)] == [
        (first["season"], 2, 2),
        (first["season"], 3, 1),
    ]
    assert club.post("/play", FOUR, headers=once) == first
    rikken = FOUR | {"rules": {"preset": "rikken"}}
    assert club.post("/play", rikken)["season"] == club.post("/play", rikken)["season"] == first["season"] + "-2"


def test_phones_that_start_at_once_share_one_sheet(club):
    with ThreadPoolExecutor(4) as phones:
        paths = set(phones.map(lambda _: club.post("/play", {"players": ["An", "Bo", "Cis", "Do"]})["path"], range(4)))
    assert (len(paths), len(club.get("/members")["members"])) == (1, 16)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"players": ["An", 1, 2]}, (422, "wrong_length")),
        ({"players": ["An", "an", 1, 2]}, (422, "player_twice")),
        ({"players": ["An", "Speler 1", 1, 2]}, (422, "player_twice")),
        ({"players": ["An", 99, 1, 2]}, (422, "unknown_member")),
        ({"players": ["An", " ", 1, 2]}, (422, "empty_text")),
        (FOUR | {"season": "nope"}, (422, "unknown_season")),
        (FOUR | {"season": "2026-2027"}, (409, "not_a_side_event")),
    ],
)
def test_a_refused_table_leaves_no_member_and_no_season(club, season, body, refusal):
    assert club.refused("POST", "/play", body) == refusal


@pytest.mark.parametrize("typed", ["Maria Jansens", "Maria"])
def test_a_name_that_is_nearly_a_members_is_warned_of(club, typed):
    club.post("/members", {"name": "Maria Janssens"})
    assert [one["code"] for one in club.post("/play", {"players": [typed, 1, 2, 3]})["warnings"]] == ["near_match"]


def test_a_card_shows_todays_table_in_a_feast_with_free_play(club, today):
    club.post("/seasons", league_around(today))
    club.post("/seasons", {"id": "feest", "days": [str(today)]})
    assert club.post("/play", FOUR | {"season": "feest"})["season"] == "feest"
    seats = [club.get(f"/seasons/league/members/{member}/overview")["seating"] for member in (1, 5)]
    assert (seats[0]["season"], seats[0]["players"], seats[1]) == ("feest", [1, 2, 3, 4], None)


def test_nobody_is_late_for_a_side_event_that_has_no_time_of_its_own(club, today):
    club.post("/seasons", league_around(today) | {"rules": {"sign_in_by": "00:00:00"}})
    evening = club.post("/seasons", {"id": "evening", "days": [str(today)], "like": "league"})
    assert evening["rules"]["sign_in_by"] == "23:59:00"
    club.put(f"/seasons/evening/days/{today}/attendance/1", {})
    assert '"late":false' in club.send("GET", f"/seasons/evening/days/{today}").text
    assert "Sign in by" not in club.send("GET", "/seasons/evening/calendar.ics", headers={"Accept-Language": "en"}).text


def test_a_warning_calls_a_season_by_its_name(club, today):
    club.post("/seasons", {"id": "evening", "days": [str(today)], "name": "Kerstwiezen"})
    club.post(f"/seasons/evening/days/{today}/rounds", {"tables": [[1, 2, 3, 4]]})
    club.post("/seasons/evening/boompjes/1/totals", TOTALS)
    (warning,) = club.send("POST", "/put-away-seasons", {"season": "evening"}).json()["warnings"]
    assert "Kerstwiezen" in warning["detail"]
    assert "evening" not in warning["detail"]


def test_friends_never_sit_down_in_a_season_that_is_no_side_event(club, today):
    club.post(
        "/seasons", league_around(today) | {"id": f"play-{today}", "days": [str(today), str(today + dt.timedelta(7))]}
    )
    assert club.post("/play", FOUR)["season"] == f"play-{today}-2"
    club.patch(f"/seasons/play-{today}-2", {"side": False})
    assert club.post("/play", FOUR)["season"] == f"play-{today}-3"


def test_a_number_in_quotes_is_a_member_and_no_new_name(club):
    assert players(club.post("/play", {"players": ["4", " 3", 2, 1]})) == [4, 3, 2, 1]
    assert club.refused("POST", "/play", {"players": ["99", 3, 2, 1]}) == (422, "unknown_member")


def test_a_door_at_which_everyone_is_late_leads_to_the_deadline(club, today):
    club.patch("", {"language": "en"})
    club.post("/seasons", {"id": "evening", "days": [str(today)]})
    day, board = club.at(f"/seasons/evening/days/{today}"), Visitor(club.http)
    submit(club.http, "/sign-in", token=HOST_TOKEN)
    day.put("/attendance/1", {"late": True})
    board.open(address(day)).follow("Is everyone late? Change the time for signing in.")
    assert 'name="sign_in_by"' in board.text
    day.put("/attendance/2", {"late": False})
    assert "Is everyone late?" not in board.open(address(day)).text


@pytest.mark.parametrize(
    ("side", "said", "unsaid"), [(True, "winner|has won", "champion"), (False, "champion", "winner")]
)
def test_a_side_event_has_a_winner_and_a_season_a_champion_wherever_it_is_read(club, today, side, said, unsaid):
    club.patch("", {"language": "en", "public": True})
    club.post("/seasons", {"id": "evening", "days": [str(today)], "side": side})
    evening = club.at("/seasons/evening")
    evening.post(f"/days/{today}/rounds", {"tables": [[1, 2, 3, 4]]})
    evening.post("/boompjes/1/totals", TOTALS)
    evening.post("/finish", {})
    pages = ("", "?projector=1", "/embed", "/championship", "/certificates", "/bulletins/1", "/bulletins/1/file")
    read = {path: club.http.get(address(evening) + path, headers={"Accept-Language": "en"}).text for path in pages}
    for path in ("/bulletins/1/standings.txt", "/bulletins/1/standings.xlsx", "/standings.xlsx", "/prizes.xlsx"):
        content = club.http.get(evening.path + path, headers={"Accept-Language": "en"}).raise_for_status().content
        read[path] = (ZipFile(BytesIO(content)).read("xl/sharedStrings.xml") if "xlsx" in path else content).decode()
    for path, text in read.items():
        words = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", text).lower()
        assert re.search(said, words), path
        assert unsaid not in words, path
    assert "champion" in club.http.get(f"{evening.path}/standings.csv").text.splitlines()[0]
