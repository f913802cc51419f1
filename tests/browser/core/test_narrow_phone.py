"""The pages that members and scorers use, on a small phone, with long names and namesakes."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, press
from tests.support.pages.layout import NARROW_PHONE, layout_faults

NAMES = ("Jos Peeters", "Jos Peeters", "Bernadette Verstraeten", "Van Damme Rita", "Anne-Marie De Keyser-Blommaert")
DAY = "/days/2026-09-28"


@pytest.fixture
def season(club):
    """Boompjes 1 and 2 are finished, of which only the first counts, and 3 is being played."""
    for number, name in enumerate(NAMES, 1):
        club.patch(f"/members/{number}", {"name": name, "namesake": True})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": {"cap": 1}})
    season = club.at("/seasons/2026-2027")
    for boompje, table in enumerate(([1, 2, 3, 5], [1, 2, 3, 4]), 1):
        season.post(f"{DAY}/rounds", {"tables": [table]})
        season.post(f"/boompjes/{boompje}/totals", {"scores": [-4, 112, -100, -8], "dames": [5, 0, 3, 0]})
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/3/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    return season


@pytest.fixture
def games(club, season):
    """Where the pages are of `open` and of `over`, in which member 3 won the others' antes."""
    for game in ("open", "over"):
        club.post("/kratzen", {"id": game, "players": [1, 2, 3, 5]})
    club.post("/kratzen/over/deals", {"outcome": "played", "kratzer": 3, "won": [3]})
    club.post("/kratzen/over/finish", {})
    return f"{address(club)}/games/kratzen"


@pytest.fixture
def phone(window):
    def open_one(locale="en-GB"):
        page = window("phone", locale=locale)
        page.set_viewport_size(NARROW_PHONE)
        return page

    return open_one


@pytest.mark.parametrize("locale", ["de-CH", "fr-BE"])  # they have the longest words
def test_nothing_is_cut_off_or_broken_mid_word(phone, season, games, locale):
    page, at = phone(locale), address(season)
    within = ("", "/members/1", DAY, "/boompjes/3", f"/kas{DAY}")
    faults = {}
    for path in (*(at + one for one in within), f"{games}/over", f"{games}/open"):
        page.goto(path)
        if path.endswith("/open"):
            page.locator("[name=kratzer]").first.check()
        faults[path] = layout_faults(page)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize("locale", ["nl-BE", "de-CH", "fr-BE"])
def test_the_menu_is_one_row_and_the_rest_is_under_more(phone, window, club, season, locale):
    card = window("phone", club.post("/tokens", {"role": "member", "member": 3})["token"], locale=locale)
    card.set_viewport_size(NARROW_PHONE)
    for page, path in ((phone(locale), address(club)), (phone(locale), address(season)), (card, address(season))):
        page.goto(path)
        assert page.locator(".menu").bounding_box()["height"] < 60, path
    card.locator(".menu summary").click()
    card.locator(".menu details a").last.click()
    expect(card).to_have_url(re.compile("/rules$"))


def test_a_screen_has_at_most_one_dark_button(phone, season, games):
    page, at = phone(), address(season)
    for path in (at, f"{at}/days", at + DAY, f"{at}/kas", games.removesuffix("/kratzen")):
        page.goto(path)
        assert page.locator(".primary:visible").count() <= 1, path


def test_the_seats_of_a_finished_table_do_not_read_as_its_places(phone, season):
    page = phone()
    page.goto(address(season) + DAY)
    playing, *finished = page.locator(".table-card ol").all()
    expect(playing).to_have_css("list-style-type", "decimal")
    expect(finished[0]).to_have_css("list-style-type", "none")
    assert (playing.locator("strong").count(), finished[0].locator("strong").count()) == (1, 0)


def test_the_notice_that_nothing_was_sent_leaves_room_for_the_names(phone, games):
    page = phone()
    page.goto(f"{games}/over")
    names = page.locator(".to-settle li > span").first
    before = names.bounding_box()
    page.route("**/payments", lambda route: route.abort())
    page.get_by_role("button", name="Tick off: Jos Peeters (1) pays").click()
    notice = page.locator("[data-not-sent]")
    expect(notice).to_be_visible()
    assert names.bounding_box()["width"] == before["width"] < notice.bounding_box()["width"]
    assert layout_faults(page) == []


def test_a_balance_that_is_paid_says_so(phone, games):
    page = phone()
    page.goto(f"{games}/over")
    press(page, "Tick off: Jos Peeters (1) pays Bernadette Verstraeten")
    expect(page.locator("tbody tr")).to_have_text(
        [
            "Jos Peeters (1) ✓ settled −0.50",
            "Jos Peeters (2) still pays CHF0.50 −0.50",
            "Bernadette Verstraeten still gets CHF1.00 +1.50",
            "Anne-Marie De Keyser-Blommaert still pays CHF0.50 −0.50",
        ]
    )


def test_rounds_dames_and_what_does_not_count_cannot_be_misread(phone, season):
    page = phone()
    page.goto(f"{address(season)}/members/1")
    first, second = page.locator(".career tbody tr").all()
    expect(first.get_by_text("Round 1")).to_be_visible()
    expect(second.get_by_text("Round 2")).to_be_visible()
    expect(second.get_by_text("does not count", exact=True)).to_be_visible()

    page.goto(f"{address(season)}/boompjes/1")
    score, marks = page.locator(".paper tbody td").first.locator("span").all()
    expect(marks).to_have_text("D×5")
    assert marks.bounding_box()["y"] > score.bounding_box()["y"] + score.bounding_box()["height"] / 2


def test_the_audit_keeps_a_period_that_is_refused_and_prints_whole(phone, season):
    page = phone()
    page.goto(f"{address(season)}/kas/audit")
    sheets = pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    last = sheets[len(sheets) - 1].get_textpage().get_text_range()
    assert len(sheets) <= 2
    assert "Seal" in last
    assert "Audited by" in last

    page.get_by_text("Choose a period").click()
    page.get_by_label("First day").fill("2026-12-01")
    page.get_by_label("Last day").fill("2026-10-01")
    press(page, "Show")
    expect(page.get_by_role("alert")).to_contain_text("Last day")
    expect(page.get_by_label("First day")).to_have_value("2026-12-01")
    page.get_by_label("Last day").fill("2026-12-31")
    press(page, "Show")
    expect(page.locator(".lead")).to_have_text("From 1 December 2026 through 31 December 2026")


def test_the_tabs_of_the_kas_take_one_row_in_dutch(phone, season):
    page = phone("nl-BE")
    page.goto(f"{address(season)}/kas/year")
    tabs = page.get_by_role("navigation", name="Kas", exact=True).get_by_role("link").all()
    assert [tab.bounding_box()["y"] for tab in tabs] == [tabs[0].bounding_box()["y"]] * 5


def test_nothing_shows_through_the_totals_while_the_deals_scroll_under_them(phone, season):
    for _ in range(12):
        season.post("/boompjes/3/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    page, seen = phone(), set()
    page.set_viewport_size({"width": 360, "height": 300})
    page.goto(f"{address(season)}/boompjes/3")
    page.locator("#paper-details").check()  # their sentences run across the columns
    page.locator(".paper tbody").first.evaluate("deal => scrollTo(0, scrollY + deal.getBoundingClientRect().top)")
    for _ in range(5):
        page.evaluate("scrollBy(0, 11)")
        seen.add(page.screenshot(clip={"x": 0, "y": 265, "width": 360, "height": 33}))
    assert len(seen) == 1
