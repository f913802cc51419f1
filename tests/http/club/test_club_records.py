"""The current season, guests who become members, the club's log, its export and its past champions."""

from datetime import UTC, datetime

import pytest

from tests.support.client import found_club

pytestmark = pytest.mark.storage

THIS_YEAR = datetime.now(UTC).year


def open_season(club, year):
    club.post("/seasons", {"id": str(year), "start_year": year})
    return club.at(f"/seasons/{year}")


def play(season, players):
    day = season.get()["days"][0]["date"]
    (boompje,) = season.post(f"/days/{day}/rounds", {"tables": [players]})["boompjes"]
    season.post(f"/boompjes/{boompje['number']}/totals", {"scores": [30, 10, -10, -30], "dames": [0] * 4})


def ranked(season):
    return [row["member"] for row in season.get("/standings")["standings"]]


def codes(answer):
    return [one["code"] for one in answer.get("warnings", [])]


def test_the_board_chooses_a_season_puts_it_away_and_brings_it_back(club):
    def current():
        return club.get("/current-season")["season"]

    assert current() is None
    now, mistake = str(THIS_YEAR), str(THIS_YEAR + 36)
    play(open_season(club, THIS_YEAR), [1, 2, 3, 4])
    open_season(club, THIS_YEAR + 36)
    assert current() == now
    assert club.put("/current-season", {"season": mistake}).items() >= {"season": mistake, "by_date": now}.items()

    assert codes(club.post("/put-away-seasons", {"season": mistake})) == []
    assert current() == now
    assert club.refused("PUT", "/current-season", {"season": mistake}) == (409, "season_put_away")
    assert club.refused("PUT", "/current-season", {"season": "none"}) == (422, "unknown_season")
    assert codes(club.post("/put-away-seasons", {"season": now}, dry_run=True)) == ["season_in_use"]

    club.expect(200, "DELETE", f"/put-away-seasons/{mistake}")
    assert current() == mistake
    assert club.put("/current-season", {"season": None})["season"] == now


def test_an_address_under_current_leads_to_the_current_season(club):
    def led(client, method, path):
        headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
        answer = client.http.request(method, client.path + path, headers=headers, follow_redirects=False)
        return answer.status_code, answer.headers.get("location") or answer.json()["code"]

    assert led(club, "GET", "/current/standings") == (404, "no_current_season")
    season = open_season(club, THIS_YEAR).path
    assert led(club, "GET", "/current") == led(club, "HEAD", "/current") == (307, season)
    assert led(club, "GET", "/current/standings.csv?locale=nl") == (307, f"{season}/standings.csv?locale=nl")
    assert led(club, "POST", "/current/boompjes/1/deals") == (307, f"{season}/boompjes/1/deals")
    assert led(club, "GET", "/current/a%0D%0Ab") == (307, f"{season}/a%0D%0Ab")
    assert led(club.using(None), "GET", "/current/standings") == (401, "token_required")

    page = club.path.removeprefix("/v1")
    club.http.cookies.clear()  # an earlier test may have signed in
    assert club.http.get(f"{page}/current/days", follow_redirects=False).headers["location"].startswith("/sign-in")
    club.patch("", {"public": True})
    assert club.http.get(f"{page}/current/days").url.path == f"{page}/seasons/{THIS_YEAR}/days"


@pytest.fixture
def guest_season(club):
    club.as_role("scorer").post("/guests", {"name": "Urs"})
    season = open_season(club, THIS_YEAR)
    play(season, [13, 1, 2, 3])
    assert ranked(season) == [1, 2, 3]
    return season


def test_a_guest_who_becomes_a_member_stays_unranked_with_a_warning(club, guest_season):
    assert codes(club.patch("/members/13", {"guest": False})) == ["stays_unranked"]
    assert ranked(guest_season) == [1, 2, 3]


def test_the_running_season_follows_in_the_same_write_if_asked(club, guest_season):
    assert codes(club.patch("/members/13", {"guest": False, "in_running_seasons": True})) == []
    assert ranked(guest_season) == [13, 1, 2, 3]
    club.patch("/members/1", {"guest": True, "in_running_seasons": True})
    assert ranked(guest_season) == [13, 2, 3]
    refused = club.refused("PATCH", "/members/2", {"name": " ", "guest": True, "in_running_seasons": True})
    assert (refused, ranked(guest_season)) == ((422, "empty_text"), [13, 2, 3])


def test_revoking_ones_own_or_the_last_board_token_warns(club):
    first, second = (club.post("/tokens", {"role": "board"}) for _ in range(2))
    board = club.using(first["token"])
    assert "boompje-warnings" not in board.send("DELETE", f"/tokens/{second['id']}").headers
    assert board.send("DELETE", f"/tokens/{first['id']}").headers["boompje-warnings"] == "own_token, last_board_token"


def test_an_erased_name_leaves_the_labels_the_honours_and_the_log(club):
    club.patch("/members/3", {"name": "Jef Peeters"})
    club.post("/tokens", {"role": "reader", "label": "Gsm van Jef"})
    nickname = club.post("/tokens", {"role": "reader", "label": "De Lange"})
    club.post("/past-champions", {"start_year": 1998, "name": "Jef Peeters"})
    club.post("/members/3/erase")
    assert [one["label"] for one in club.get("/tokens")["tokens"]] == [None, "De Lange"]
    club.post(f"/tokens/{nickname['id']}/erase")
    for path in ("/events", "/tokens", "/past-champions", "/members.csv"):
        answer = club.send("GET", path)
        assert (answer.status_code, [name for name in ("Jef", "Lange") if name in answer.text]) == (200, [])


def test_a_label_that_repeats_the_role_is_said_once(club):
    for label in ("Bestuur", "bestuur", "Bestuur van Jef"):
        club.post("/tokens", {"role": "board", "label": label})
    events = club.send("GET", "/events", headers={"Accept-Language": "nl"}).json()["events"]
    told = [one["summary"].partition(": ")[2] for one in events[-3:]]
    assert told == ["Bestuur.", "Bestuur.", "Bestuur (Bestuur van Jef)."]


def test_the_log_tells_renames_and_tokens_and_keeps_the_secrets(club):
    club.patch("/members/1", {"name": "Jef"})
    club.patch("/members/1", {"name": "Jozef"})
    reader = club.using(club.post("/tokens", {"role": "reader", "label": "Mia"})["token"])
    events = reader.get("/events")["events"]
    assert [one["summary"] for one in events[-3:]] == [
        "Member 1 is renamed from “Speler 1” to “Jef”.",
        "Member 1 is renamed from “Jef” to “Jozef”.",
        "A token is issued: Reader (Mia).",
    ]
    assert set(events[0]["data"]) == {"club", "name", "time_zone", "language", "public"}
    assert set(events[-1]["data"]) == {"token", "role", "label", "member"}
    assert events[-1]["data"]["member"] is None
    assert [one["type"] for one in reader.get("/events", member=1)["events"]] == [
        "member.added",
        *["member.renamed"] * 2,
    ]


def test_the_members_export_is_read_back_by_the_import(host, club):
    club.post("/members", {"name": "=Zoë", "guest": True})
    club.post("/members/2/erase")
    for format in ("csv", "xlsx"):
        copy = found_club(host, f"{club.get()['id']}-{format}", members=0)
        copy.post("/imports/members", club.send("GET", f"/members.{format}").content)
        assert [(one["number"], one["name"], one["guest"]) for one in copy.get("/members")["members"]] == [
            *((number, f"Speler {number}", False) for number in (1, *range(3, 13))),
            (13, "=Zoë", True),
        ]


def test_past_champions_are_added_and_taken_off(club):
    for year, name in [(1998, "Staf"), (2003, "Rita")]:
        assert codes(club.post("/past-champions", {"start_year": year, "name": name})) == []
    assert codes(club.post("/past-champions", {"start_year": 1998, "name": "Omer"}, accept="champion_twice")) == [
        "champion_twice"
    ]
    assert club.refused("POST", "/past-champions", {"start_year": 98, "name": "Omer"}) == (422, "out_of_range")
    left = club.expect(200, "DELETE", "/past-champions/3")["past_champions"]
    assert [(one["season"], one["name"]) for one in left] == [("2003-2004", "Rita"), ("1998-1999", "Staf")]
    assert "Omer" not in club.send("GET", "/events").text
    assert club.post("/past-champions", {"start_year": 2010, "name": "Paula"})["past_champions"][0]["entry"] == 4
