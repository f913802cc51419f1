import segno
from playwright.sync_api import expect

from tests.http.club.test_club_records import THIS_YEAR, open_season, play, ranked
from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import submit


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
    expect(page.get_by_text(kassier.token)).to_have_count(0)
    assert [(token["role"], token["label"]) for token in club.get("/tokens")["tokens"]] == [("kassier", "Mia")]
    page.goto(f"{address(club)}/tokens")
    press(page, "Revoke token: Mia")
    kassier.get("/members")
    press(page, "Yes, go on")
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
    submit(http, f"{address(club)}/settings", public="1", plays="wiezen", **wanted)
    assert club.get().items() >= {**wanted, "public": True}.items()


def test_a_token_is_handed_over_by_its_qr_code_which_no_server_sees(window, club, server):
    board = window("phone")
    board.goto(f"{address(club)}/tokens")
    board.get_by_label("Kassier").check()
    press(board, "Make the token")
    token = board.locator("#token").inner_text()
    scanned = f"{server.url}/welcome#{token}"
    code = segno.make_qr(scanned, error="m").svg_data_uri(light="#fff", omitsize=True)
    expect(board.get_by_alt_text("QR code")).to_have_attribute("src", code)

    kassier, asked = window("phone", "bpj_club.gone.0.revoked"), []
    kassier.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    kassier.goto(scanned)
    check_page(kassier, "welcome")
    assert token not in kassier.url
    press(kassier, "Sign in")
    expect(kassier.get_by_text("Signed in: Kassier")).to_be_visible()
    assert not [url for url in asked if token in url]


def test_revoking_the_boards_own_last_token_asks_first(window, club):
    board = club.as_role("board")
    page = window("phone", board.token)
    page.goto(f"{address(club)}/tokens")
    press(page, "Revoke token: board")
    for words in ("You will be signed out.", "This is the board's last token."):
        expect(page.get_by_text(words)).to_be_visible()
    press(page, "No, go back")
    board.get("/tokens")
    press(page, "Revoke token: board")
    press(page, "Yes, go on")
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert board.send("GET", "/tokens").status_code == 401


def test_unticking_guest_asks_and_then_ranks_the_player(window, club):
    club.post("/guests", {"name": "Urs"})
    season = open_season(club, THIS_YEAR)
    play(season, [13, 1, 2, 3])
    page = window("phone")
    page.goto(f"{address(club)}/members/13")
    check_page(page, "club-member")
    page.locator("[name=guest]").uncheck()
    press(page, "Save")
    expect(page.get_by_text(f"Urs will be ranked in season {THIS_YEAR}")).to_be_visible()
    assert (club.get("/members/13")["guest"], ranked(season)) == (True, [1, 2, 3])
    press(page, "Yes, go on")
    assert (club.get("/members/13")["guest"], ranked(season)) == (False, [13, 1, 2, 3])


def test_a_member_form_left_open_does_not_undo_what_another_device_did(window, club):
    first, second = window("phone"), window("desktop")
    for page in (first, second):
        page.goto(f"{address(club)}/members/4")
    first.get_by_label("Has left the club").check()
    press(first, "Save")
    second.get_by_label("Name", exact=True).fill("Jef")
    press(second, "Save")
    expect(second.get_by_text("Speler 4 leaves the club.")).to_be_visible()
    assert club.get("/members/4").items() >= {"name": "Speler 4", "retired": True}.items()


def test_the_home_and_its_kas_button_follow_the_current_season(window, club):
    now, mistake = THIS_YEAR, THIS_YEAR + 36
    for year in (now, mistake):
        open_season(club, year)
    page = window("phone")

    def kas():
        page.goto(address(club))
        return page.get_by_role("link", name="Kas", exact=True).get_attribute("href").split("/")[-2]

    assert kas() == str(now)
    page.get_by_role("link", name="Choose or put away a season").click()
    page.get_by_role("radio", name=str(mistake), exact=True).check()
    press(page, "Save")
    check_page(page, "club-home")
    assert kas() == str(mistake)
    page.get_by_role("link", name="Choose the current season").click()
    page.get_by_text("Put away a season that was made by mistake").click()
    page.get_by_label("Season", exact=True).select_option(str(mistake))
    press(page, "Put it away")
    check_page(page, "club-seasons")
    assert kas() == str(now)
    expect(page.get_by_text(str(mistake))).to_have_count(0)
    page.get_by_role("link", name="Choose or put away a season").click()
    press(page, f"Bring back {mistake}")
    assert kas() == str(mistake)


def test_a_past_champion_is_on_the_roll_and_in_the_log(window, club):
    page = window("phone")
    page.goto(f"{address(club)}/honours")
    page.get_by_role("link", name="Past champions").click()
    page.get_by_label("The year that the season began").fill("1998")
    page.get_by_label("Champion", exact=True).fill("Staf <b>")
    press(page, "Add")
    check_page(page, "club-past-champions")
    page.goto(f"{address(club)}/honours")
    expect(page.locator(".honour")).to_have_text("1998-1999 ChampionStaf <b>")
    check_page(page, "club-honours")
    page.goto(f"{address(club)}/settings")
    check_page(page, "club-settings")
    page.get_by_role("link", name="The club's log").click()
    expect(page.locator(".club-log li").first).to_contain_text("A champion of 1998-1999 is added")
    check_page(page, "club-log")


def test_erasing_says_which_labels_go_with_the_name(http, club):
    club.post("/tokens", {"role": "reader", "label": "Gsm Speler 4"})
    submit(http, "/sign-in", token=club.token)
    assert "go with it: Gsm Speler 4." in http.get(f"{address(club)}/members/4/erase").text
    assert ";Speler 4;" in http.get(f"{address(club)}/members.csv", headers={"Accept-Language": "nl"}).text
