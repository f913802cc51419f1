"""A second tap, a second phone and the Back button, at a table of Kratzen or Boston."""

import pytest
from playwright.sync_api import expect

from tests.browser.games.test_games import follow, tap
from tests.http.games.steps import PASSED, A, balances, bid, boston, kratzen, played
from tests.support.pages.browsing import address, check_page, press

CHANGED = "someone was just ahead of you"


def at(game):
    return address(game).replace("/kratzen/", "/games/kratzen/").replace("/boston/", "/games/boston/")


@pytest.fixture
def phone(window, club):
    """Opens a page on a scorer's own phone."""

    def open_one(path, **options):
        page = window("phone", club.as_role("scorer").token, **options)
        page.goto(path)
        return page

    return open_one


def tap_paid(phone, club, row, **options):
    """Gives the page that follows, and where the finger is."""
    game = kratzen(club, played(A, won=[A]), players=range(1, 9))
    page = phone(f"{at(game)}/finish", **options)
    press(page, "Finish and settle up")
    button = page.get_by_role("button", name="Tick off: ").nth(row)
    button.hover()
    box = button.bounding_box()
    finger = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with page.expect_navigation():
        page.mouse.click(*finger)
    assert [one["from"] for one in game.get()["paid"]] == [row + 2]
    return page, finger


@pytest.mark.parametrize("row", [0, 6])
def test_a_paid_row_stays_under_the_finger_without_a_button(phone, club, row):
    page, (_, y) = tap_paid(phone, club, row)
    marked = page.locator(".to-settle li").nth(row)
    expect(marked).to_contain_text("✓ Paid")
    box = marked.bounding_box()
    assert box["y"] < y < box["y"] + box["height"]
    assert marked.get_by_role("button").count() == 0


def test_without_a_script_the_buttons_ignore_the_second_half_of_a_double_tap(phone, club):
    page, _ = tap_paid(phone, club, 6, java_script_enabled=False)
    half_a_second_in = """button => {
        button.parentNode.append(button);  // starts its animation again
        button.getAnimations()[0].currentTime = 500;
        return getComputedStyle(button).pointerEvents;
    }"""
    assert page.get_by_role("button", name="Tick off: ").first.evaluate(half_a_second_in) == "none"


def test_after_two_phones_enter_one_deal_another_tap_stores_nothing(phone, club):
    game = kratzen(club)
    first, second = phone(at(game)), phone(at(game))
    for page in (first, second):
        tap(page, "Who kratzt?", "Speler 2")
    press(first, "Store the deal")
    press(second, "Store the deal")
    expect(second.get_by_text(CHANGED)).to_be_visible()
    expect(second.get_by_text("Speler 2 kratzt for CHF2.00.")).to_be_visible()
    expect(second.locator("[name=kratzer]:checked")).to_have_value("2")
    press(second, "Store the deal")
    expect(second.get_by_text("Go on only if they did not enter the same thing.")).to_be_visible()
    assert game.get()["deals"] == 1


def test_two_phones_cannot_double_a_deal_of_boston(phone, club):
    game = boston(club)
    page = phone(at(game))
    page.get_by_label("Indépendance").check()
    tap(page, "Who played it?", "Speler 2")
    tap(page, "Tricks taken", "8")
    game.post("/deals", bid("independance", [2], 8))
    press(page, "Store the deal")
    expect(page.get_by_text(CHANGED)).to_be_visible()
    expect(page.locator("[name=tricks]:checked")).to_have_value("8")
    assert game.get()["deals"] == 1


def test_a_deal_and_the_finish_are_not_stored_for_stakes_or_players_never_shown(phone, club):
    game = kratzen(club, PASSED)
    dealing, other = phone(at(game)), phone(f"{at(game)}/table")
    tap(dealing, "Who kratzt?", "Speler 2")
    other.get_by_label("Ante, in francs").fill("2")
    press(other, "Announce the stakes")
    press(dealing, "Store the deal")
    expect(dealing.get_by_text("The ante is now CHF2.00")).to_be_visible()
    expect(dealing.locator("[name=kratzer]:checked")).to_have_value("2")

    follow(dealing, "Finish the game")
    game.post("/players", {"member": 5})
    press(dealing, "Finish and settle up")
    expect(dealing.get_by_text("Speler 5 joins the table.")).to_be_visible()
    assert (game.get()["deals"], game.get()["status"]) == (1, "open")


@pytest.mark.parametrize(("start", "deal"), [(kratzen, PASSED), (boston, bid("independance", [2], 8))])
def test_back_after_striking_a_deal_is_no_error_and_a_stale_preview_is_not_stored(phone, club, start, deal):
    game = start(club, deal, deal)
    first, second = phone(f"{at(game)}/lines/1"), phone(f"{at(game)}/lines/2")
    for page in (first, second):
        page.get_by_text("This deal was never played").click()
        page.get_by_label("Why?").last.fill("Doppelt")
        press(page, "Show the ledger without it")
    press(first, "Confirm the correction")
    press(second, "Confirm the correction")
    expect(second.get_by_text(CHANGED)).to_be_visible()
    assert game.get()["deals"] == 1
    for _ in range(2):
        first.go_back()
        expect(first.get_by_role("heading", name="This deal is struck out")).to_be_visible()


def test_a_scorer_seats_a_guest_who_walked_in_two_deals_ago(phone, club):
    game = kratzen(club, PASSED, PASSED, PASSED)
    page = phone(f"{at(game)}/table")
    page.get_by_text("A guest who is not on the list").click()
    page.get_by_label("Name of the guest").fill("Urs")
    press(page, "Add the guest")
    check_page(page, "games-guest")
    press(page, "Join the table")
    follow(page, "Seats and stakes")
    follow(page, "Mend the seats or stakes")
    page.get_by_label("From deal").select_option(label="Deal 2")
    page.get_by_label("Who sat at the table too?").select_option(label="Urs")
    page.get_by_label("Why?").fill("Kam nach dem ersten Spiel")
    check_page(page, "games-mend-table")
    press(page, "Show what changes")
    assert game.get()["pot"] == 600
    press(page, "Confirm the correction")
    assert (balances(game.get())[13], club.get("/members/13")["guest"]) == (-100, True)

    game.post("/finish", {})
    page.goto(f"{at(game)}/lines")
    expect(page.get_by_text("Deal 2 is corrected. Urs sat at the table too.")).to_be_visible()
    told = page.locator(".game-note > p").all_inner_texts()
    assert told[:2] == ["The last pot of CHF7.00 is split among those at the table.", "Urs joins the table."]
    check_page(page, "games-ledger-notes")


def test_seats_outlast_adding_a_guest_and_ticks_a_change_of_stakes(phone, club):
    page = phone(f"{address(club)}/games/kratzen")
    page.get_by_label("Seat 1").select_option("3")
    page.get_by_label("Seat 2").select_option("1")
    page.get_by_label("Ante, in francs").fill("2")
    page.get_by_text("A guest who is not on the list").click()
    page.get_by_label("Name of the guest").fill("Urs")
    press(page, "Add the guest")
    page.get_by_label("Seat 3").select_option(label="Urs")
    press(page, "Start the game")
    expect(page.get_by_text("Each antes CHF2.00.")).to_be_visible()

    tap(page, "Who kratzt?", "Speler 1")
    follow(page, "Seats and stakes")
    page.get_by_label("Ante, in francs").fill("1")
    press(page, "Announce the stakes")
    press(page, "Store the deal")
    expect(page.get_by_text("Speler 1 gets CHF3.00.")).to_be_visible()
    expect(page.locator("[name=kratzer]:checked")).to_have_count(0)


def test_the_rules_are_those_of_the_game_itself(phone, club):
    page = phone(at(kratzen(club, ante=120, rounding=10, pfloisch_limit=0)))
    follow(page, "Rules")
    for words in ("antes CHF1.20 at every deal", "rounded down to CHF0.10", "without Pfloisch"):
        expect(page.get_by_text(words)).to_be_visible()
    check_page(page, "games-kratzen-rules")

    page.goto(f"{at(boston(club, independance={'base': 10}))}/rules")
    expect(page.get_by_text("Honours, bêtes and the corbeille are not kept")).to_be_visible()
    expect(page.get_by_text("a tariff of its own")).to_be_visible()
    # The book's 56 and 24, and (10 + 13 × 4) × 2.
    expect(page.get_by_role("row", name="0 −56 −24 −124")).to_be_visible()
    check_page(page, "games-boston-rules")
