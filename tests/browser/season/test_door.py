"""Signing in at the door, on several devices, and the day's next step."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press, tap

DAY = "/days/2040-09-24"


@pytest.fixture
def season(club):
    club.post("/seasons", {"id": "2040-2041", "start_year": 2040})
    return club.at("/seasons/2040-2041")


@pytest.fixture
def door(window, season):
    def open_one(**options):
        page = window("phone", season.as_role("scorer").token, **options)
        page.goto(address(season) + DAY)
        return page

    return open_one


def names(*members):
    return [f"Speler {member}" for member in members]


def here(season):
    return [one["member"] for one in season.get(DAY)["attendance"]]


def seated(season):
    return sorted(member for table in season.get(f"{DAY}/rounds/1")["boompjes"] for member in table["players"])


def shown_as_here(page):
    return page.locator("[id^=tap-here][aria-pressed=true]:not([data-sending])")


@pytest.mark.parametrize("script", [True, False])
def test_a_walk_in_back_and_enter_leave_the_draw_with_those_who_are_here(door, season, script):
    page = door(java_script_enabled=script)
    for count, name in enumerate(names(2, 4, 6), 1):
        tap(page, name)
        expect(shown_as_here(page)).to_have_count(count)
    page.keyboard.press("Enter")
    page.get_by_text("A guest who is not on the list").click()
    page.get_by_label("Name of the guest").fill("Aagje")  # first on the list, so that every name moves down
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert (here(season), season.get(DAY)["rounds"]) == ([2, 4, 6, 13], [])

    page.goto(address(season))
    for _ in range(1 if script else 2):  # without a script each tap is a page, and this one shows an old list
        page.go_back()
    for member in (8, 9, 10, 11):
        tap(page, f"Speler {member}")
        expect(shown_as_here(page).filter(has_text=f"Speler {member}")).to_be_visible()
    press(page, "Draw round 1")
    assert seated(season) == [2, 4, 6, 8, 9, 10, 11, 13]


def test_two_doors_follow_each_other_and_the_last_tap_on_a_name_holds(door, season):
    pages, lot, expected = [door(), door()], Random(1), set()
    for member in lot.sample(range(1, 13), 8):
        for page in lot.sample(pages, lot.randint(1, 2)):  # sometimes both see the same person come in
            # Found and tapped in one step: no finger is down, so the list may be replaced between two.
            button = f"const button = document.getElementById('tap-here-{member}')"
            if page.evaluate(f"() => {{ {button}; return button.name === 'on' && (button.click(), true) }}"):
                expected.add(member)
    for page in pages:
        expect(shown_as_here(page)).to_have_count(8)
        expect(page.get_by_role("alert")).to_have_count(0)
    assert here(season) == sorted(expected)
    check_page(pages[0], "door")
    press(pages[0], "Draw round 1")
    expect(pages[1].get_by_role("link", name="Print the sheets")).to_be_visible()
    expect(shown_as_here(pages[1])).to_have_count(0)


def test_a_draw_that_is_refused_loses_no_tap(door, season):
    page = door()
    tap(page, *names(1, 2, 3, 4))
    expect(page.get_by_text("4 players make 1 table.")).to_be_visible()
    page.route(f"**{DAY}", lambda route: route.continue_() if route.request.is_navigation_request() else route.abort())
    season.put(f"{DAY}/attendance/5", {})
    press(page, "Draw round 1")
    expect(page.get_by_text("Speler 5 is signed in.")).to_be_visible()
    expect(shown_as_here(page)).to_have_text(names(1, 2, 3, 4, 5))


@pytest.mark.parametrize("script", [True, False])
def test_a_tap_after_the_club_was_closed_is_refused_in_words(club, door, season, script):
    page = door(java_script_enabled=script)
    club.post("/close", {"reason": "Verhuisd."})
    tap(page, "Speler 1")
    expect(page.locator("#refusal")).to_contain_text("This club is closed, so nothing was stored.")
    expect(page.locator("#refusal")).to_be_in_viewport()
    assert (here(season), shown_as_here(page).count()) == ([], 0)


def test_a_double_tap_counts_once_and_a_tap_without_an_answer_is_named(door, season):
    page = door()
    page.locator("#tap-here-1").dblclick()
    expect(page.get_by_text("1 player signed in")).to_be_visible()
    page.route("**/attendance", lambda route: route.abort(), times=1)
    tap(page, "Speler 2")
    expect(page.get_by_role("alert")).to_contain_text("tap again: Speler 2")
    expect(shown_as_here(page)).to_have_text(["Speler 1"])
    page.wait_for_timeout(700)  # or it would be a double tap
    tap(page, "Speler 2")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert here(season) == [1, 2]


def test_on_the_wrong_day_the_door_asks_before_it_stores_a_tap_or_a_guest(door, club, season):
    page = door()
    page.goto(f"{address(season)}/days/2040-10-22")
    with page.expect_navigation():
        tap(page, "Speler 1")
    press(page, "No, go back")
    page.get_by_text("A guest who is not on the list").click()
    page.get_by_label("Name of the guest").fill("Aagje")
    press(page, "Add the guest")
    assert len(club.get("/members")["members"]) == 12
    press(page, "Yes, go on")
    assert [one["name"] for one in season.get("/days/2040-10-22")["attendance"]] == ["Aagje"]


def test_each_phase_of_the_day_has_one_dark_button_and_the_closed_day_lists_who_went_home(window, season):
    page = window("phone")

    def next_step(label):
        page.goto(address(season) + DAY)
        expect(page.locator("main .primary")).to_have_text([label])

    for member in range(1, 10):
        season.put(f"{DAY}/attendance/{member}", {})
    for round in (1, 2, 3):
        next_step(f"Draw round {round}")
        first, second = season.post(f"{DAY}/rounds", {})["boompjes"]
        next_step("Print the sheets")
        season.post(f"/boompjes/{first['number']}/totals", {"scores": [9, 3, -4, -8]})
        next_step("Type in paper sheets")
        season.post(f"/boompjes/{second['number']}/totals", {"scores": [9, 3, -4, -8]})
    season.expect(200, "DELETE", f"{DAY}/attendance/3")
    next_step("Close the day")
    season.post(f"{DAY}/close")
    next_step("Collect the dames")
    expect(page.locator(".present li")).to_have_count(9)
    expect(page.locator(".present li", has_text="has gone home")).to_have_text(["Speler 3 has gone home"])
