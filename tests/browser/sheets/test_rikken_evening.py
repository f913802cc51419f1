import re

from playwright.sync_api import expect

from tests.browser.season.test_play_day import type_sheet
from tests.support.client import found_club
from tests.support.pages.browsing import address, check_page, press, tap
from tests.support.pages.tables import follow, qr_address, scores, tick

CONFIRM = "Write it down"


def test_a_rikken_evening_for_fourteen_is_ranked_by_card_score(window, host):
    club = found_club(host, "de-rikkers", members=14)
    club.patch("", {"language": "en"})
    desk = window("desktop", club.as_role("board").token)
    desk.goto(f"{address(club)}/new-season?calendar=evening")
    desk.get_by_label("Date").fill("2040-03-09")
    desk.get_by_label("Name, if any").fill("Rikavond")
    desk.get_by_label("Rikken").check()
    desk.get_by_text("More rules", exact=True).click()
    desk.locator("[name=rank_by][value=score]").check()
    desk.locator("[name=deals_five]").fill("2")
    press(desk, "Put it in the calendar")
    tap(desk, *(f"Speler {member}" for member in range(1, 15)))
    press(desk, "Draw round 1")
    evening = club.at("/seasons/2040-03-09")
    tables = evening.get("/days/2040-03-09/rounds/1")["boompjes"]
    assert [len(table["players"]) for table in tables] == [4, 5, 5]

    # The last table keeps its score on a phone. The dealer sits out: first seat 1, then seat 2.
    names, phone = tables[2]["names"], window("phone", None)
    phone.goto(qr_address(evening, 3))
    follow(phone, re.compile("^Rik"))
    tick(phone, names[1])
    tick(phone, names[2])
    tick(phone, "9")
    press(phone, CONFIRM)
    assert scores(evening, 3) == [0, 15, 15, -15, -15]
    follow(phone, re.compile("^Alleen"))
    tick(phone, names[0])
    tick(phone, "9", "How many tricks were bid?")
    tick(phone, "9", "How many tricks were taken?")
    check_page(phone, "rikken-five")
    press(phone, CONFIRM)
    assert scores(evening, 3) == [60, 15, -5, -35, -35]

    follow(desk, "Type in paper sheets")
    type_sheet(desk, 90, 10, -40, -60)
    type_sheet(desk, 70, 30, 0, -45, -55)
    follow(desk, "Close the day")
    press(desk, "Close the day")
    expect(desk.get_by_role("button", name="Print")).to_be_visible()
    ranking = evening.get("/standings")["standings"]
    assert [row["value"] for row in ranking] == [90, 70, 60, 30, 15, 10, 0, -5, -35, -35, -40, -45, -55, -60]
    expect(desk.locator("tbody tr").nth(2)).to_contain_text(names[0])
