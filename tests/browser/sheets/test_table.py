"""Keeping the score at the table, with nothing but the sheet's QR code."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields
from tests.support.pages.tables import DAY, VRAGEN, follow, qr_address, scores, seat_table, sheet_address, tick

CONFIRM = "Write it down"


@pytest.fixture
def season(club):
    return seat_table(club, deals_per_boompje=4)


@pytest.fixture
def scan(window, season):
    def scan_code(size="phone", boompje=1, **options):
        page = window(size, None, **options)
        page.goto(qr_address(season, boompje))
        return page

    return scan_code


def fill_in_vragen(page):
    follow(page, "Vragen en meegaan")
    for answer in ("Godelieve", "Jef", "9"):
        tick(page, answer)


def lines(season):
    return [line["scores"] for line in season.get("/boompjes/1")["lines"]]


def enter(http, season, path="/deal?deal=1", **answers):
    """Fill in a line's form without a script, look at the score, and confirm it."""
    target = sheet_address(season) + path
    action = target.partition("?")[0]
    shown = http.post(action, data=form_fields(http.get(f"{target}&what={answers['what']}").text, action) | answers)
    seal = re.search(r'name="seal" value="(\w+)"', shown.text)[1]
    return http.post(action, data=form_fields(shown.text, action) | answers | {"seal": seal})


def test_an_ordinary_deal_takes_five_taps_and_shows_its_score_first(scan, season, size):
    page, taps = scan(size), []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped())")
    page.reload()
    check_page(page, "table-empty")
    fill_in_vragen(page)
    expect(page.locator(".scored dd")).to_have_text(["+3", "+3", "−3", "−3"])
    assert lines(season) == []
    check_page(page, "table-deal")
    press(page, CONFIRM)
    assert (len(taps), lines(season)) == (5, [[3, 3, -3, -3]])
    expect(page.get_by_role("heading", name="Deal 2 of 4 Jef deals")).to_be_visible()


def test_a_double_tap_enters_the_deal_once(scan, season):
    page = scan()
    fill_in_vragen(page)
    with page.expect_navigation():
        page.get_by_role("button", name=CONFIRM).dblclick()
    assert lines(season) == [[3, 3, -3, -3]]


@pytest.mark.parametrize("arrived", [False, True], ids=["the deal is lost", "the answer is lost"])
def test_a_dropped_connection_keeps_the_answers_and_enters_the_deal_once(scan, season, arrived):
    def drop(route):
        if arrived:
            route.fetch()
        route.abort()

    page = scan()
    page.goto(f"{sheet_address(season)}/deal?what=vragen")
    for answer in ("Godelieve", "Jef", "9"):
        tick(page, answer)
    expect(page.locator(".scored")).to_be_visible()
    page.route("**/deal", drop, times=1)
    page.get_by_role("button", name=CONFIRM).click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    expect(page.get_by_label("9", exact=True)).to_be_checked()
    assert len(lines(season)) == arrived
    press(page, CONFIRM)
    expect(page.get_by_role("status")).to_contain_text("is written down")
    assert lines(season) == [[3, 3, -3, -3]]


def test_two_phones_cannot_enter_one_deal_twice(scan, season):
    page = scan()
    fill_in_vragen(page)
    expect(page.locator(".scored")).to_be_visible()
    season.post("/boompjes/1/deals", VRAGEN)
    press(page, CONFIRM)
    expect(page.get_by_role("alert")).to_contain_text("Host: “Vragen en meegaan: Godelieve Jacobs, Jef Peeters” is")
    expect(page.get_by_role("button", name=CONFIRM)).to_have_count(0)
    assert len(lines(season)) == 1


def test_the_sheet_keeps_running_totals_and_its_last_line_is_mended_without_a_reason(scan, season, size):
    season.post("/boompjes/1/deals", VRAGEN)
    page = scan(size)
    follow(page, "Voor de dames")
    tick(page, "3", "Godelieve")
    expect(page.locator(".outcome")).to_contain_text("must add up to four, not 3")
    tick(page, "1", "Jef")
    expect(page.locator(".scored")).to_be_visible()
    check_page(page, "table-dames")
    press(page, CONFIRM)
    expect(page.locator(".paper tbody").nth(1).locator("tr:first-child td")).to_have_text(["−6 DDD", "0 D", "3", "3"])
    expect(page.locator(".played")).to_have_text(
        ["Vragen en meegaan: Godelieve, Jef", "Voor de dames: Godelieve DDD, Jef D"]
    )
    check_page(page, "table-sheet")

    follow(page, "Mend or strike the last line")
    tick(page, "0", "Jef")
    tick(page, "4", "Godelieve")
    expect(page.locator(".scored")).to_be_visible()
    check_page(page, "table-mend")
    press(page, CONFIRM)
    assert lines(season) == [[3, 3, -3, -3], [-12, 4, 4, 4]]
    follow(page, "Mend or strike the last line")
    press(page, "Strike this line")
    assert lines(season) == [[3, 3, -3, -3]]


def test_a_table_plays_picos_takes_a_penalty_hands_on_the_sheet_and_finishes_early(scan, season):
    page = scan()
    follow(page, "Pico")
    tick(page, "Won", "Godelieve")
    tick(page, "Lost", "Jef")
    expect(page.locator(".scored dd")).to_have_text(["+20", "−20", "0", "0"])
    check_page(page, "table-pico")
    press(page, CONFIRM)
    page.get_by_text("A penalty", exact=True).click()
    follow(page, "Revoke")
    tick(page, "Maria")
    tick(page, "Troel")
    expect(page.locator(".scored")).to_be_visible()
    check_page(page, "table-penalty")
    press(page, CONFIRM)
    page.get_by_text("Hand on the sheet").click()
    press(page, "Maria")
    assert season.get("/boompjes/1")["scorekeeper"] == 3
    page.get_by_text("Finish early").click()
    page.get_by_label("Why does it end here?").fill("<b>The hall closes</b>")
    press(page, "Finish the boompje")
    assert scores(season) == [30, -10, -30, 10]
    expect(page.get_by_text("Finished early: <b>The hall closes</b>")).to_be_visible()
    expect(page.get_by_role("table", name="Result").locator("td.points")).to_have_text(["10", "6", "3", "1"])
    check_page(page, "table-finished")


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({"what": "troel", "players": [1, 3], "tricks": 13}, [28, -28, 28, -28]),
        ({"what": "sol5", "players": 2, "tricks": 0}, [7, -21, 7, 7]),
        ({"what": "sol6", "players": 4, "tricks": 6}, [-2, -2, -2, 6]),
        ({"what": "abondance", "players": 1, "bid": 10, "outcome": "lost"}, [-15, 5, 5, 5]),
        ({"what": "solo_slim", "players": 3, "outcome": "won"}, [-20, -20, 60, -20]),
        ({"what": "miserie", "outcome-1": "lost", "outcome-2": "lost"}, [-10, -10, 10, 10]),
        ({"what": "miserie_op_tafel", "outcome-4": "won"}, [-10, -10, -10, 30]),
        ({"what": "miscount", "players": [1, 2]}, [-5, -5, 5, 5]),
        ({"what": "dame_withheld", "players": 2}, [4, -12, 4, 4]),
        ({"what": "troel_unannounced", "players": 1}, [-15, 5, 5, 5]),
        ({"what": "other_fault", "players": 4, "during": "sol5", "note": "x", "ends_deal": "false"}, [5, 5, 5, -15]),
    ],
    ids=lambda value: value["what"] if isinstance(value, dict) else "",
)
def test_every_kind_of_line_can_be_entered_without_a_script(http, season, answers, expected):
    http.get(qr_address(season))
    assert "is written down" in enter(http, season, **answers).text
    assert lines(season) == [expected]


def test_answers_that_changed_after_their_score_was_shown_are_shown_again_and_not_stored(http, season):
    http.get(qr_address(season))
    action = f"{sheet_address(season)}/deal"
    fields = form_fields(http.get(f"{action}?what=sol5").text, action) | {"players": 1, "tricks": 5}
    seal = re.search(r'name="seal" value="(\w+)"', http.post(action, data=fields).text)[1]
    assert "+9" in http.post(action, data=fields | {"tricks": 6, "seal": seal}).text
    assert lines(season) == []


def test_only_the_contracts_of_the_season_are_offered(http, club):
    offered = re.findall(r"what=(\w+)", http.get(qr_address(seat_table(club, preset="iwwa"))).text)
    assert {"vragen", "sol5", "dames"} <= set(offered)
    assert not {"pico", "sol6"} & set(offered)


def test_the_pass_leaves_the_address_and_opens_nothing_but_its_own_boompje(scan, season, http):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    page, own, other = scan(), sheet_address(season), sheet_address(season, 2)
    assert page.url.endswith(own)
    assert "bpj_" not in page.content() + page.evaluate("document.cookie")
    links = page.locator("a[href]").evaluate_all("links => links.map(link => link.getAttribute('href'))")
    assert [link for link in links if not link.startswith((f"{own}/deal", "/language/", "#"))] == []

    http.get(qr_address(season))
    fields = form_fields(http.get(own).text, f"{own}/finish") | {"reason": "No"}
    assert http.get(other).url.path == "/sign-in"
    # A browser keeps the pass to its own address. The server must hold the line too.
    http.cookies.set("boompje_pass", qr_address(season).removeprefix("/t/"))
    position = season.get()["position"]
    for path in (f"{other}/finish", f"{other}/deal", f"{other}/lines/1/strike", f"{address(season)}/disputes"):
        assert http.post(path, data=fields).status_code == 403
    for path in (other, f"{own}/history", f"{own}/correct", f"{address(season)}/corrections"):
        assert http.get(path).status_code == 403
    assert season.get()["position"] == position


def test_the_pass_says_kindly_that_it_has_stopped_once_the_day_is_closed(scan, season, size):
    page = scan(size)
    fill_in_vragen(page)
    expect(page.locator(".scored")).to_be_visible()
    season.post("/boompjes/1/totals", {"scores": [6, 2, -3, -5]})
    season.post(f"{DAY}/close")
    press(page, CONFIRM)
    expect(page.get_by_role("alert")).to_contain_text("its day was closed")
    assert scores(season) == [6, 2, -3, -5]
    for way_in in (sheet_address(season), qr_address(season)):
        page.goto(way_in)
        expect(page.get_by_role("heading", level=1)).to_have_text("This sheet is closed")
    assert "bpj_" not in page.url + page.content()
    check_page(page, "table-stopped")


def test_a_reader_who_scans_a_code_keeps_the_score_and_can_still_read_its_history(window, club, season):
    page = window("phone", club.as_role("reader").token)
    page.goto(qr_address(season))
    expect(page.get_by_role("link", name="Vragen en meegaan")).to_be_visible()
    assert page.goto(f"{sheet_address(season)}/history").status == 200


def test_only_a_true_table_pass_opens_a_sheet(http, season):
    for code in (qr_address(season) + "0", f"/t/{season.token}", "/t/nonsense"):
        assert "This code opens no sheet" in http.get(code).text
    assert "boompje_pass" not in http.cookies


def test_the_public_reads_the_sheets_and_sees_no_controls(window, club, season, size):
    season.post("/boompjes/1/deals", VRAGEN)
    club.patch("", {"public": True})
    page = window(size, None)
    page.goto(f"{address(season)}/boompjes")
    check_page(page, "boompjes")
    follow(page, "Table 1")
    expect(page.locator(".paper tfoot td")).to_have_text(["3", "3", "−3", "−3"])
    expect(page.locator("main :is(a, form, details)")).to_have_count(0)


def test_a_tiebreak_table_shows_who_is_in_and_who_wins(scan, season):
    season.post("/corrections", {"action": "amend_rules", "rules": {"tiebreak_deals": 1}, "reason": "Short"})
    season.post("/boompjes/1/totals", {"scores": [5, 5, -4, -6]})
    season.post(f"{DAY}/close")
    season.post("/finish", {})
    season.post("/tiebreaks", {"volunteers": [3, 4]})
    season.post("/boompjes/2/deals", VRAGEN)
    page = scan(boompje=2)
    expect(page.get_by_text("one more deal is played")).to_be_visible()
    check_page(page, "table-tiebreak")
    follow(page, "Sol 5")
    tick(page, "Jef")
    tick(page, "5")
    expect(page.get_by_text("This decides the tiebreak at this table: Jef Peeters wins")).to_be_visible()
    press(page, CONFIRM)
    expect(page.get_by_role("heading", name="Jef Peeters wins this table")).to_be_visible()
    expect(page.locator("main :is(a, form):visible")).to_have_count(0)
