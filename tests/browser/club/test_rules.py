"""A club's own rules: read by members, edited by the board, and followed by the phone's form."""

from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.tables import follow, qr_address, scores, seat_table, tick

CONFIRM = "Write it down"


def test_members_read_the_clubs_own_tariff_and_rulings(window, club):
    season = seat_table(club, preset="kleurenwiezen", leftover="five", counting="best", cap=12)
    page = window("phone", club.as_role("reader").token)
    page.goto(address(season))
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Rules").click()
    text = page.get_by_role("main")
    expect(text).to_contain_text(
        "Alone; 5 tricks: 3, 6 tricks: 4, 7 tricks: 5, 8 tricks: 7; 1 for each trick over or short"
    )
    for said in ("The best ones", "10, 7, 5, 2, 1", "the dealer sits out"):
        expect(text).to_contain_text(said)
    expect(text).not_to_contain_text("dame")
    expect(text.get_by_role("link", name="Change")).to_have_count(0)
    check_page(page, "rules")


def test_the_board_adds_a_contract_beside_its_worked_examples_and_reprices_another(window, club):
    season, page = seat_table(club), window("phone")
    page.goto(f"{address(season)}/rules")
    page.get_by_text("Add a contract").click()
    follow(page, "Cards to avoid")
    page.get_by_label("Name").fill("Harten <heer>")
    page.get_by_label("Points for each").fill("10")
    expect(page.locator("#examples")).to_contain_text("10 points cannot be shared by 3 players")
    page.get_by_label("Points for each").fill("12")
    expect(page.locator(".example dd")).to_have_text(["−12", "+4", "+4", "+4"])
    page.get_by_label("Why?").fill("General meeting")
    press(page, "Show what changes")
    press(page, "Make the correction")

    follow(page, "Change Abondance")
    expect(page.get_by_role("textbox")).to_have_count(1)  # the reason, until a price is chosen
    page.get_by_text("10 tricks: 5").click()
    page.get_by_label("Won").nth(1).fill("6")
    expect(page.locator(".example").first).to_be_visible()
    page.get_by_label("Why?").fill("General meeting")
    check_page(page, "contract")
    press(page, "Show what changes")
    expect(page.get_by_role("table", name="Rules")).to_contain_text("9 tricks: 5, 10 tricks: 6,")
    press(page, "Make the correction")
    expect(page.get_by_role("main")).to_contain_text("Harten <heer>")
    season.post("/boompjes/1/deals", {"contract": "harten_heer", "caught": [{"member": 1, "count": 1}]})
    season.post("/boompjes/1/deals", {"contract": "abondance", "bid": 10, "lost": [2]})
    assert scores(season) == [-12 + 6, 4 - 18, 4 + 6, 4 + 6]


def test_a_deal_with_a_bid_takes_six_taps_and_a_pass_two(window, club):
    season, page, taps = seat_table(club, preset="kleurenwiezen"), window("phone", None), []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped())")
    page.goto(qr_address(season))
    follow(page, "Rondpas")
    press(page, CONFIRM)
    assert len(taps) == 2
    expect(page.get_by_text("Counts double", exact=True)).to_be_visible()
    follow(page, "Samen")
    tick(page, "Godelieve")
    tick(page, "Jef")
    tick(page, "9", "How many tricks were bid?")
    tick(page, "10", "How many tricks were taken?")
    expect(page.locator(".scored")).to_be_visible()
    check_page(page, "table-bid")
    press(page, CONFIRM)
    assert (len(taps), scores(season)) == (2 + 6, [28, 28, -28, -28])
