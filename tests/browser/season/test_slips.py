"""Stale screens, second phones, and taps that could not be taken back."""

import re

import pytest
from playwright.sync_api import expect

from api.pages.core.rendering import PAGES_FOLDER
from api.pages.site import PAGES
from tests.contract import demo
from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.tables import DAY, VRAGEN, follow, qr_address, scores, seat_table, sheet_address, tick
from tests.support.server import HOST_TOKEN

CONFIRM = "Write it down"


@pytest.fixture
def season(club):
    return seat_table(club, deals_per_boompje=2)


@pytest.fixture
def phone(window, season):
    def scan():
        page = window("phone", None)
        page.goto(qr_address(season))
        return page

    return scan


def test_every_form_is_made_by_the_macro_that_guards_it():
    posting = [
        path.name for path in PAGES_FOLDER.rglob("*.html") if re.search(r'<form[^>]*method="post"', path.read_text())
    ]
    assert posting == ["ui.html"]


def test_no_page_takes_a_form_that_does_not_say_what_it_was_read_at(http, club, season):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2]})
    club.post("/boston", {"id": "samedi", "players": [1, 2, 3, 4]})
    submit(http, "/sign-in", token=HOST_TOKEN)
    fields = form_fields(http.get(sheet_address(season)).text, "/sign-out")
    del fields["_read_at"]
    writes = [route.path for route in PAGES if route.method == "POST" and route.path.startswith("/clubs/{club}")]
    slug = club.path.rpartition("/")[2]
    answers = {path: http.post(demo.address(path, club=slug), data=fields) for path in writes}
    assert len(answers) > 50
    assert [path for path, answer in answers.items() if "This form is out of date" not in answer.text] == []


def test_two_phones_that_both_enter_a_penalty_store_it_once(phone, season):
    first, second = phone(), phone()
    for page in (first, second):
        page.get_by_text("A penalty", exact=True).click()
        follow(page, "Troel not announced")
        tick(page, "Maria")
        expect(page.locator(".scored")).to_be_visible()
    press(first, CONFIRM)
    press(second, CONFIRM)
    expect(second.get_by_role("alert")).to_contain_text("Table: “Troel not announced: Maria Janssens” is written")
    expect(second.get_by_role("button", name=CONFIRM)).to_have_count(0)
    check_page(second, "changed-since")
    assert scores(season) == [5, 5, -15, 5]


def test_an_open_fold_does_not_stop_the_refresh_and_typing_says_that_the_page_is_behind(phone, season):
    page = phone()
    page.get_by_text("Finish early").click()
    season.post("/boompjes/1/deals", VRAGEN)
    expect(page.get_by_role("heading", name="Deal 2 of 2")).to_be_visible()
    page.get_by_label("Why does it end here?").fill("Tired")
    season.post("/boompjes/1/penalties", {"kind": "troel_unannounced", "players": [1]})
    expect(page.get_by_text("Someone has changed this page")).to_be_visible()
    expect(page.get_by_label("Why does it end here?")).to_have_value("Tired")


def test_a_previewed_void_is_not_applied_to_a_table_that_was_reseated(window, season):
    page = window("phone")
    page.goto(f"{address(season)}/corrections/new/void_boompje?boompje=1")
    page.get_by_label("Why?").fill("Never played")
    press(page, "Show what changes")
    season.post(f"{DAY}/rounds/1/swaps", {"players": [4, 5]})
    press(page, "Make the correction")
    expect(page.get_by_role("alert")).to_contain_text("André Maes and Speler 5 have changed places")
    assert season.get("/boompjes/1")["status"] == "open"


def test_finishing_without_a_deal_asks_first_and_going_back_keeps_what_was_typed(phone, season):
    page = phone()
    page.get_by_text("Finish early").click()
    page.get_by_label("Why does it end here?").fill("Tired")
    press(page, "Finish the boompje")
    expect(page.get_by_text("each gets 5 points")).to_be_visible()
    check_page(page, "confirm")
    press(page, "No, go back")
    assert season.get("/boompjes/1")["status"] == "open"
    expect(page.get_by_label("Why does it end here?")).to_have_value("Tired")
    press(page, "Finish the boompje")
    press(page, "Yes, go on")
    assert season.get("/boompjes/1")["finish_reason"] == "Tired"


def test_a_struck_line_can_be_put_back_or_replaced_and_back_shows_no_error(phone, season):
    season.post("/boompjes/1/deals", VRAGEN)
    season.post("/boompjes/1/deals", {"contract": "miserie", "won": [4]})
    page = phone()
    for way_back in ("Put it back", "Something else was played"):
        follow(page, "Mend line 1")
        press(page, "Strike this line")
        assert scores(season) == [-5, -5, -5, 15]
        expect(page.get_by_role("heading", name="Deal 2 of 2")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_have_text("A struck line")
        check_page(page, "struck")
        if way_back == "Put it back":
            press(page, way_back)
            assert scores(season) == [-2, -2, -8, 12]
    follow(page, "Sol 5")
    tick(page, "Jef")
    tick(page, "5")
    press(page, CONFIRM)
    assert [line["entry"]["contract"] for line in season.get("/boompjes/1")["lines"]] == ["sol5", "miserie"]


def test_back_after_a_correction_by_the_board_ends_on_a_page(window, season):
    season.post("/boompjes/1/deals", VRAGEN)
    page = window("phone")
    page.goto(f"{address(season)}/corrections/new/void_line?boompje=1&line=1")
    page.get_by_label("Why?").fill("A redeal")
    press(page, "Show what changes")
    press(page, "Make the correction")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("That has been corrected already")


def test_a_code_ends_when_it_is_renewed_and_with_the_token_that_printed_it(http, club, season):
    issued = club.post("/tokens", {"role": "scorer"})
    by_host, by_scorer = (
        season.using(one.get("/boompjes/1/pass")["token"]) for one in (season, season.using(issued["token"]))
    )
    assert by_scorer.send("GET", "/boompjes/1").status_code == 200
    club.expect(204, "DELETE", f"/tokens/{issued['id']}")
    assert by_scorer.expect(401, "POST", "/boompjes/1/deals", VRAGEN)["code"] == "pass_expired"
    by_host.post("/boompjes/1/deals", VRAGEN)

    submit(http, "/sign-in", token=HOST_TOKEN)
    assert "has a new code" in submit(http, sheet_address(season), f"{sheet_address(season)}/pass").text
    assert by_host.expect(401, "POST", "/boompjes/1/deals", VRAGEN)["code"] == "pass_expired"
    season.using(season.get("/boompjes/1/pass")["token"]).post("/boompjes/1/deals", VRAGEN)
