"""The names on a bulletin and in the honours, and a bulletin to pass on."""

import datetime as dt

import pytest
from msgspec.structs import replace

from domain.club.members import MemberAdded, MemberRenamed
from domain.core.facts import TextRef
from domain.core.seals import short_seal
from domain.season.bulletins import BulletinPublished, SealedName
from projections.season.bulletins import NamesThen
from tests.support.client import found_club
from tests.support.rules.stream import Record
from tests.support.storage import command, roll_back, running_app

AN, ANN, ANNA = (TextRef(name, f"digest of {name}") for name in ("An", "Ann", "Anna"))
UNSEALED = BulletinPublished(1, dt.date(2026, 9, 28), (), (), ())


def on(day, event):
    return Record("", 0, 0, dt.datetime(2026, 9, day, tzinfo=dt.UTC), "board", event)


CLUB_LOG = [on(2, MemberAdded(1, AN, False)), on(10, MemberRenamed(1, ANN)), on(20, MemberRenamed(1, ANNA))]


def play(season, day="2026-09-28"):
    [table] = season.post(f"/days/{day}/rounds", {"tables": [[1, 2, 3, 4]]})["boompjes"]
    season.post(f"/boompjes/{table['number']}/totals", {"scores": [9, 3, -3, -9]})
    return season.post(f"/days/{day}/close")


@pytest.mark.parametrize(("day", "name"), [(1, AN), (5, AN), (15, ANN), (25, ANNA)])
def test_a_bulletin_that_sealed_no_names_goes_by_the_time(day, name):
    assert NamesThen.at(on(day, UNSEALED), CLUB_LOG) == NamesThen({1: name}, [])


def test_sealed_names_do_not_depend_on_a_clock_and_show_a_rewritten_club():
    sealed = on(25, replace(UNSEALED, names=(SealedName(1, ANN.digest),)))
    assert NamesThen.at(sealed, CLUB_LOG) == NamesThen({1: ANN}, [])
    assert NamesThen.at(sealed, CLUB_LOG[::2]).not_held == [1]


def test_a_bulletin_seals_the_digests_of_the_names_and_keeps_its_rows_in_the_feed(club, season):
    play(season)
    club.patch("/members/2", {"name": "Rita"})
    assert "warnings" not in season.post("/bulletins", {})
    assert [one["code"] for one in season.post("/bulletins", {})["warnings"]] == ["bulletin_unchanged"]
    first, second, _ = (one["data"] for one in season.get("/events", type="bulletin.published")["events"])
    assert [row["points"] for row in first["rows"]] == ["10", "6", "3", "1"]
    assert [one["member"] for one in second["names"] if one not in first["names"]] == [2]


def test_the_honours_give_the_name_as_it_was_unless_it_is_erased(club, season):
    play(season)
    season.post("/finish")
    club.patch("/members/1", {"name": "Rita"})
    [honour] = club.get("/honours")["honours"]
    assert honour["renamed"] == [{"member": 1, "name": "Rita", "name_then": "Speler 1"}]
    club.post("/members/1/erase")
    assert club.get("/honours")["honours"][0]["renamed"] == []


def test_the_honours_are_in_the_order_of_their_first_days(club):
    for slug, day in (("spring", "2026-03-02"), ("autumn", "2026-10-05"), ("summer", "2026-07-06")):
        club.post("/seasons", {"id": slug, "days": [day]})
        play(season := club.at(f"/seasons/{slug}"), day)
        season.post("/finish")
    assert [one["season"] for one in club.get("/honours")["honours"]] == ["autumn", "summer", "spring"]


def test_a_bulletin_as_text_to_paste(club, season):
    club.patch("/members/2", {"name": "D'Hondt & <Co>"})
    seal = short_seal(play(season)["hash"])
    club.patch("/members/3", {"name": "Rita"})
    assert season.send("GET", "/bulletins/1/standings.txt").text.splitlines() == [
        "De Troef, 2026-2027",
        "Standings after 28 September 2026",
        "",
        "1. Speler 1: 10",
        "2. D'Hondt & <Co>: 6",
        "3. Speler 3 (now named Rita): 3",
        "4. Speler 4: 1",
        "",
        f"Seal {seal}",
    ]
    assert "D&#39;Hondt &amp; &lt;Co&gt;" in season.send("GET", "/bulletins/1/standings.html").text
    assert season.refused("GET", "/bulletins/2/standings.txt") == (404, "not_found")


def test_verify_names_a_bulletin_whose_names_the_clubs_log_has_lost(database_url):
    with running_app(database_url) as host:
        club = found_club(host, members=4)
        club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
        renamed = club.patch("/members/1", {"name": "Rita"})
        published = play(club.at("/seasons/2026-2027"))
    assert command(database_url, "verify").exit_code == 0
    roll_back(database_url, "clubs/de-troef", renamed["position"] - 1)
    found = command(database_url, "verify")
    assert found.exit_code == 1
    cause = "the club's log does not hold the name that it sealed for member 1"
    assert f"event {published['published_position']}: {cause}" in found.output


def test_the_bulletin_of_a_finished_season_seals_its_names_and_says_which_have_changed(club, season):
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    season.post("/finish", {"close_days": True})
    [event] = season.get("/events", type="bulletin.published")["events"]
    assert [one["member"] for one in event["data"]["names"]] == [1, 2, 3, 4]
    club.patch("/members/1", {"name": "Rita"})
    assert season.get("/bulletins/1")["renamed"] == [{"member": 1, "name": "Rita", "name_then": "Speler 1"}]


@pytest.fixture
def merged_champion(club, season):
    """Member 9 wins two boompjes and the title, and is then merged into member 1, who did not play."""
    for scores in ([9, 3, -3, -9], [9, -3, 3, -9]):
        [table] = season.post("/days/2026-09-28/rounds", {"tables": [[9, 2, 3, 4]]})["boompjes"]
        season.post(f"/boompjes/{table['number']}/totals", {"scores": scores})
    season.post("/finish", {"close_days": True})
    assert season.get("/bulletins/1")["champions"] == [9]
    club.post("/members/9/merge", {"into": 1, "reason": "Twice on the list"})


@pytest.mark.usefixtures("merged_champion")
def test_a_bulletin_keeps_its_champion_who_is_merged_later(season):
    assert season.get("/championship")["champions"] == [1]
    assert season.get("/bulletins/1")["champions"] == [9]


@pytest.mark.usefixtures("merged_champion")
def test_the_honours_give_the_name_under_which_a_merged_champion_won(club):
    [honour] = club.get("/honours")["honours"]
    assert honour["renamed"] == [{"member": 1, "name": "Speler 1", "name_then": "Speler 9"}]
