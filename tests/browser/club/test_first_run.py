from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.server import HOST_TOKEN


def test_the_host_gets_from_a_token_to_a_club_with_members(window, size, host):
    page = window(size, token=None)
    page.goto("/new-club")
    check_page(page, "sign-in")
    page.get_by_label("Token").fill(HOST_TOKEN)
    press(page, "Sign in")

    check_page(page, "new-club")
    page.get_by_label("Name of the club").fill(f"Café De Troef {size}")
    press(page, "Found the club")

    check_page(page, "first-members")
    page.get_by_label("Names").fill("Zoë Van den Broeck\n\n  Jef Peeters\nMaria D'Hondt\nLouis Claes\n")
    press(page, "Check the list")
    press(page, "Add these members")

    assert page.url.endswith(f"/clubs/cafe-de-troef-{size}/new-season")
    members = host.get(f"/v1/clubs/cafe-de-troef-{size}/members")["members"]
    assert [(member["number"], member["name"]) for member in members] == [
        (1, "Zoë Van den Broeck"),
        (2, "Jef Peeters"),
        (3, "Maria D'Hondt"),
        (4, "Louis Claes"),
    ]


def test_the_club_pages_are_accessible_and_fit_the_screen(page, club):
    club.as_role("kassier")
    club.patch("/members/2", {"guest": True})
    club.patch("/members/3", {"retired": True})
    for year in (2025, 2026):
        club.post("/seasons", {"id": f"{year}-{year + 1}", "start_year": year})
    for name, path, heading in [
        ("clubs", "/clubs", "Clubs"),
        ("home", address(club), "De Troef"),
        ("members", f"{address(club)}/members", "Members"),
        ("member", f"{address(club)}/members/1", "Speler 1"),
        ("erase", f"{address(club)}/members/1/erase", "Erase Speler 1?"),
        ("tokens", f"{address(club)}/tokens", "Tokens"),
        ("settings", f"{address(club)}/settings", "Settings"),
        ("unknown", "/nowhere", "This page is not here"),
    ]:
        page.goto(path)
        expect(page.locator("h1")).to_have_text(heading)
        check_page(page, name)


def test_a_kratzen_group_gets_from_the_first_page_to_its_first_game(window):
    page = window("phone")
    page.goto("/new-club")
    page.get_by_label("Name of the club").fill("Im Rössli")
    page.get_by_label("Kratzen").check()
    press(page, "Found the club")
    page.get_by_label("Names").fill("Urs\nVreni\nReto")
    press(page, "Check the list")
    press(page, "Add these members")
    expect(page.locator("h1")).to_have_text("Start a game of Kratzen")
    page.get_by_role("link", name="Im Rössli").click()
    expect(page.locator(".button.primary")).to_have_text("Start a game of Kratzen")
    check_page(page, "kratzen-home")


def test_the_price_of_a_dame_is_not_asked_once_rikken_is_chosen(window, club):
    page = window("phone")
    page.goto(f"{address(club)}/new-season")
    expect(page.get_by_label("Price of a dame")).to_be_visible()
    page.get_by_label("Rikken").check()
    expect(page.get_by_label("Price of a dame")).to_be_hidden()
