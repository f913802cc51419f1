from playwright.sync_api import expect

from tests.pages.browsing import address, check_page, press
from tests.pages.plain import submit


def test_the_board_issues_a_token_that_is_shown_once_and_revokes_it(window, club):
    page = window("phone")
    page.goto(f"{address(club)}/tokens")
    page.get_by_label("Who is it for?").fill("Mia")
    page.get_by_label("Kassier").check()
    press(page, "Make the token")
    check_page(page, "token")
    kassier = club.using(page.locator("#token").inner_text())
    kassier.get("/members")
    page.reload()
    expect(page.get_by_text("cannot be shown again")).to_be_visible()
    assert [(token["role"], token["label"]) for token in club.get("/tokens")["tokens"]] == [("kassier", "Mia")]
    page.get_by_role("link", name="Back to the tokens").click()
    press(page, "Revoke token: Mia")
    assert kassier.send("GET", "/members").status_code == 401


def test_a_member_is_renamed_retired_and_erased_only_once_confirmed(http, club):
    submit(http, "/sign-in", token=club.token)
    member = f"{address(club)}/members/4"
    submit(http, member, name="Jef", retired="1")
    assert submit(http, f"{member}/erase").status_code == 422
    assert club.get("/members/4").items() >= {"name": "Jef", "retired": True}.items()
    assert "Jef" not in submit(http, f"{member}/erase", sure="1").text
    assert club.get("/members/4")["name"] is None


def test_the_board_changes_the_settings(http, club):
    submit(http, "/sign-in", token=club.token)
    wanted = {"name": "Harten Aas", "language": "de", "time_zone": "Europe/Zurich"}
    submit(http, f"{address(club)}/settings", public="1", **wanted)
    assert club.get().items() >= {**wanted, "public": True}.items()
