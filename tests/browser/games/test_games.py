"""The amounts are those of Kratzen's rules, and of Boston's tariff."""

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields, submit
from tests.support.server import HOST_TOKEN

PASSED = {"outcome": "passed"}


def tap(page, question, answer):
    page.get_by_role("group", name=question, exact=True).get_by_label(answer, exact=True).check()


def follow(page, link):
    with page.expect_navigation():
        page.get_by_role("link", name=link, exact=True).click()


def start(page, club, game):
    page.goto(f"{address(club)}/games")
    follow(page, f"Start a game of {game}")
    for seat in range(1, 5):
        page.get_by_label(f"Seat {seat}").select_option(label=f"Speler {seat}")
    page.get_by_label("Name of the game").fill("Vrijdag avond")
    check_page(page, f"games-start-{game}")
    press(page, "Start the game")
    return club.at(f"/{game.lower()}/vrijdag-avond")


def balances(game):
    return [one["balance"] for one in game.get()["balances"]]


@pytest.fixture
def kratzen(club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3, 4]})
    return club.at("/kratzen/freitag")


@pytest.fixture
def at(club, kratzen):
    return f"{address(club)}/games/kratzen/freitag"


@pytest.fixture
def signed_in(http):
    submit(http, "/sign-in", token=HOST_TOKEN)
    return http


def test_a_game_of_kratzen_from_the_first_deal_to_the_last_payment(page, club):
    game = start(page, club, "Kratzen")
    pot = page.locator(".figures")
    tap(page, "Who kratzt?", "Nobody: all passed")
    press(page, "Store the deal")
    expect(pot).to_contain_text("4.00")
    expect(page.get_by_text("Failing costs the Kratzer CHF8.00, and the others CHF4.00.")).to_be_visible()

    tap(page, "Who kratzt?", "Speler 1")
    tap(page, "Speler 1", "Failed")
    tap(page, "Speler 2", "Made it")
    press(page, "Store the deal")
    expect(pot).to_contain_text("10.00")

    follow(page, "Mend this deal")
    tap(page, "Speler 3", "Failed")
    page.get_by_label("Why?").first.fill("Speler 3 came along too")
    check_page(page, "games-mend")
    press(page, "Show what changes")
    expect(page.get_by_role("row", name="Speler 3 −1.00 −5.00")).to_be_visible()
    assert game.get()["pot"] == 800
    check_page(page, "games-preview")
    press(page, "Confirm the correction")

    tap(page, "Who kratzt?", "Speler 3")  # by mistake, which must leave nothing behind
    tap(page, "Who kratzt?", "Speler 4")
    tap(page, "Speler 1", "Made it")
    page.get_by_role("button", name="Store the deal").scroll_into_view_if_needed()
    expect(pot).to_be_in_viewport()
    check_page(page, "games-kratzen")
    press(page, "Store the deal")
    assert (balances(game), game.get()["pot"]) == ([-485, 250, -550, 780], 5)

    follow(page, "Finish the game")
    check_page(page, "games-finish")
    press(page, "Finish and settle up")
    assert len(game.get()["transfers"]) == 3
    for left in (2, 1, 0):
        with page.expect_navigation():
            page.get_by_role("button", name="Tick off: ").first.click()
        if left == 2:
            check_page(page, "games-settle")
    expect(page.get_by_text("Nobody owes anything.")).to_be_visible()
    assert [one["outstanding"] for one in game.get()["balances"]] == [0] * 4

    follow(page, "Ledger")
    check_page(page, "games-ledger")
    page.goto(f"{address(club)}/games")
    expect(page.get_by_role("row", name="Speler 4 ✓ settled 1 +7.80")).to_be_visible()
    check_page(page, "games-list")


def test_a_refused_boston_deal_keeps_its_taps_and_is_then_stored(page, club):
    game = start(page, club, "Boston")
    page.get_by_label("Demande acceptée").check()
    tap(page, "Who played it?", "Speler 2")
    tap(page, "Tricks taken", "13")
    tap(page, "Couleur", "Belle")
    press(page, "Store the deal")
    expect(page.locator("#refusal")).to_be_visible()
    page.get_by_label("Indépendance").check()
    press(page, "Store the deal")
    assert balances(game) == [-144, 432, -144, -144]
    expect(page.get_by_text("Indépendance: Speler 2.")).to_be_visible()
    check_page(page, "games-boston")


def test_stakes_change_and_players_come_and_go(page, kratzen, at):
    page.goto(f"{at}/table")
    check_page(page, "games-table")
    page.get_by_label("Ante, in francs").fill("10")
    press(page, "Announce the stakes")
    expect(page.locator(".figures")).to_contain_text("cannot fall")
    expect(page.get_by_label("Pfloisch")).to_have_count(0)
    follow(page, "Seats and stakes")
    page.get_by_label("Who joins?").select_option(label="Speler 7")
    page.get_by_label("Seat", exact=True).select_option(label="After Speler 1")
    press(page, "Join the table")
    follow(page, "Seats and stakes")
    tap(page, "Who leaves?", "Speler 3")
    press(page, "Leave the table")
    assert (kratzen.get()["players"], kratzen.get()["rules"]["ante"]) == ([1, 7, 2, 4], 1000)


def test_two_phones_cannot_enter_the_same_deal(signed_in, kratzen, at):
    form = form_fields(signed_in.get(at).text, f"{at}/deals") | {"kratzer": "nobody"}
    kratzen.post("/deals", PASSED)
    assert "someone was just ahead of you" in signed_in.post(f"{at}/deals", data=form).text
    assert kratzen.get()["deals"] == 1


def test_a_pfloisch_names_a_dealer_out_of_turn(signed_in, kratzen, at):
    results = {f"result-{member}": "lost" if member > 2 else "won" for member in range(1, 5)}
    deal = {"kratzer": 2, "seated": [1, 2, 3, 4], "pfloisch": "1", **results}
    assert submit(signed_in, at, f"{at}/deals", **deal).status_code == 422
    submit(signed_in, at, f"{at}/deals", dealer=2, **deal)
    assert balances(kratzen) == [15, 80, -250, -250]


def test_a_deal_is_added_struck_out_and_brought_back(signed_in, kratzen, at):
    def correct(path, **typed):
        preview = submit(signed_in, at + path, f"{at}/corrections", reason="Vergeten", **typed)
        signed_in.post(f"{at}/corrections", data=form_fields(preview.text, f"{at}/corrections"))
        return [line["line"] for line in kratzen.get("/lines")["lines"]]

    kratzen.post("/deals", PASSED)
    assert correct("/lines/1/before", kratzer="nobody") == [2, 1]
    assert correct("/lines/1", mend="void") == [2]
    assert [signed_in.get(f"{at}/lines/{line}").status_code for line in (1, 9)] == [200, 404]
    assert correct("/lines") == [2, 1]


def test_a_payment_is_taken_back_and_the_game_reopened(signed_in, kratzen, at):
    kratzen.post("/deals", {"outcome": "played", "kratzer": 1, "won": [1]})
    kratzen.post("/finish", {})
    submit(signed_in, at, f"{at}/payments")
    assert len(kratzen.get()["paid"]) == 1
    submit(signed_in, at, f"{at}/payments/1/withdraw")
    submit(signed_in, at, f"{at}/reopen", reason="Nog eentje")
    assert (kratzen.get()["paid"], kratzen.get()["status"]) == ([], "open")


def test_a_reader_follows_and_downloads_a_game_that_the_public_cannot_see(http, club, kratzen, at):
    kratzen.post("/deals", PASSED)
    club.patch("", {"public": True})
    assert [http.get(at + path).url.path for path in ("", "/lines", "/ledger.csv")] == ["/sign-in"] * 3
    submit(http, "/sign-in", token=club.as_role("reader").token)
    assert "/deals" not in http.get(at).text
    assert http.get(f"{at}/table").status_code == 403
    assert ";Speler 1;-0,50;" in http.get(f"{at}/ledger.csv", headers={"Accept-Language": "nl"}).text
