import re

import pytest
from playwright.sync_api import expect

from tests.browser.season.test_play_day import follow, type_sheet
from tests.support.pages.browsing import address, check_page, press, tap


def test_an_evening_for_nine_goes_from_an_empty_club_to_a_printed_ranking(window, club):
    page = window("phone")
    page.goto(f"{address(club)}/new-season")
    follow(page, "Side event")
    page.get_by_label("Date").fill("2040-03-09")
    page.get_by_label("Name, if any").fill("Paastornooi")
    page.get_by_label("They sit out, each in turn").check()
    check_page(page, "new-evening")
    press(page, "Put it in the calendar")
    evening = club.at("/seasons/2040-03-09")
    tap(page, *(f"Speler {member}" for member in range(1, 10)))
    press(page, "Play with tables of five")
    expect(page.get_by_text("9 players make 2 tables. 1 table has five players.")).to_be_visible()
    press(page, "Draw round 1")
    five = evening.get("/days/2040-03-09/rounds/1")["boompjes"][1]["names"]

    follow(page, "Print the sheets")
    check_page(page, "sheets-five")
    expect(page.locator(".blank.five td.dealer")).to_have_text(five * 4)
    assert len(re.findall(rb"/MediaBox", page.pdf(prefer_css_page_size=True))) == 2
    follow(page, "Back")
    follow(page, "Type in paper sheets")
    type_sheet(page, 12, 4, -6, -10, *[""] * 4)
    check_page(page, "totals-five")
    type_sheet(page, 9, 5, 0, -4, -10, *[""] * 5)
    follow(page, "Close the day")
    press(page, "Close the day")

    expect(page.locator("td.points")).to_have_text(["10", "10", "7", "6", "5", "3", "2", "1", "1"])
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    page.goto(address(evening))
    assert not re.search(r"season|to play|30", page.locator("main").inner_text(), re.IGNORECASE)


@pytest.mark.parametrize("size", ["phone"])
def test_a_calendar_is_made_from_a_pattern_with_the_last_seasons_rules(page, club):
    rules = {"preset": "iwwa", "cap": 12, "tariff": {"miserie": {"made": 9}}}
    last = club.post("/seasons", {"id": "2039", "days": ["2039-01-14", "2039-02-11"], "rules": rules})
    club.post("/seasons", {"id": "tornooi", "days": ["2039-06-01"]})
    page.goto(f"{address(club)}/new-season")
    page.get_by_label("How often").select_option(label="The second of each month")
    page.get_by_label("Starts on").fill("2040-01-01")
    page.get_by_label("Ends on").fill("2042-03-31")
    press(page, "Start the season")
    expect(page.get_by_role("alert")).to_contain_text("Ends on")
    check_page(page, "new-pattern")
    page.get_by_label("Ends on").fill("2040-03-31")
    press(page, "Start the season")

    follow(page, "Fixed tables")
    page.get_by_label("This player").select_option(label="Speler 3")
    press(page, "Save")
    check_page(page, "fixed-tables")
    made = club.get("/seasons/2040")
    assert [day["date"] for day in made["days"]] == ["2040-01-13", "2040-02-10", "2040-03-09"]
    assert (made["rules"], made["fixed_tables"]) == (last["rules"], [{"member": 3, "table": 1}])
    press(page, "Any table again")
    assert club.get("/seasons/2040")["fixed_tables"] == []
