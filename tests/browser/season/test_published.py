"""Making the standings known, and checking what was printed."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from api.pages.core.browser import TOKEN
from domain.core.seals import short_seal
from tests.support.pages.browsing import address, check_page, press, printed_codes

DAY = "/days/2026-09-28"
PROJECTOR = {"width": 1280, "height": 720}
PLACES = """() => [...document.querySelectorAll(".board li")].map(row => {
  const box = row.getBoundingClientRect(), name = row.querySelector(".name");
  const whole = name.scrollHeight <= name.clientHeight + 4 && name.scrollWidth <= name.clientWidth;
  return {rank: row.value, x: box.x, y: box.y, whole, size: parseFloat(getComputedStyle(name).fontSize),
          seen: box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth};
})"""


def play(season, *tables):
    """One round, which each table's first player wins."""
    for table in season.post(f"{DAY}/rounds", {"tables": tables})["boompjes"]:
        season.post(f"/boompjes/{table['number']}/totals", {"scores": [9, 3, -3, -9]})


@pytest.fixture
def bulletin(season):
    play(season, [1, 2, 3, 4])
    return season.post(f"{DAY}/close")


def scanned(page):
    """What a phone reads from the printed page."""
    [code] = [code.text for sheet in printed_codes(page) for code in sheet]
    return code


def test_a_printed_seal_leads_to_the_standings_as_they_were_and_the_corrections(window, club, season, bulletin):
    club.patch("", {"public": True})
    printer = window()
    printer.goto(f"{address(season)}/bulletins/1")
    expect(printer.locator(".seal")).to_contain_text(short_seal(bulletin["hash"]))
    code = scanned(printer)
    season.post("/days/2026-10-26/rounds", {"tables": [[4, 3, 2, 1]]})  # the seal's page must leave this day out
    season.post("/boompjes/2/totals", {"scores": [9, 3, -3, -9]})
    mended = {"action": "replace_totals", "boompje": 1, "scores": [3, 9, -3, -9], "reason": "Owes us 5 euro"}
    season.post("/corrections", mended)
    season.post("/payments", {"member": 3, "amount": 1234, "method": "cash"})
    season.post("/corrections", {"action": "amend_rules", "rules": {"dame_cents": 77}, "reason": "Dearer"})

    phone = window("phone", None)
    phone.goto(code)

    expect(phone.locator(".notice.done")).to_contain_text("This seal is genuine.")
    expect(phone.locator("tbody th")).to_have_text([f"Speler {number}" for number in (1, 2, 3, 4)])
    totals, price = phone.locator(".correction").all()
    expect(totals.locator(".effect li")).to_have_text(
        [
            "Speler 2: was “Rank 2, Points 6”, is now “Rank 1, Points 10”.",
            "Speler 1: was “Rank 1, Points 10”, is now “Rank 2, Points 6”.",
        ]
    )
    expect(price).to_contain_text("It changes nothing in these standings.")
    assert not re.search(r"€|euro|12\.34|0\.77", phone.locator("main").inner_text())
    check_page(phone, "seal")


def test_a_printed_audit_has_the_seal_of_its_own_moment(window, season, bulletin):
    season.post("/payments", {"member": 3, "amount": 100, "method": "cash"})
    then = season.get()
    season.post("/payments", {"member": 4, "amount": 100, "method": "cash"})
    page = window()
    page.goto(f"{address(season)}/kas/audit?as_of={then['position']}")
    page.goto(scanned(page))
    expect(page.locator("h1")).to_have_text(f"Seal {short_seal(then['hash'])}")
    expect(page.locator("main")).to_contain_text("Nothing has been corrected since.")
    expect(page.locator("td.points")).to_have_text(["10", "6", "3", "1"])
    expect(page.get_by_text(then["hash"])).to_be_hidden()
    page.get_by_text("For auditors").click()
    expect(page.get_by_text(then["hash"])).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the log").click()
    assert download.value.path().read_bytes() == season.send("GET", "/log").content


def test_a_merge_is_listed_with_its_effect(http, club, season, bulletin):
    club.patch("", {"public": True})
    club.post("/members/1/merge", {"into": 9, "reason": "Entered twice"})
    shown = http.get(f"{address(season)}/seals/{bulletin['hash']}").text
    assert "Speler 9: was “not in the standings”, is now “Rank 1, Points 10”." in shown
    assert "Entered twice" not in shown


def test_a_seal_can_be_typed_and_one_that_is_not_held_is_explained(window, season, bulletin):
    page = window("phone")
    page.goto(f"{address(season)}/seals")
    for typed, answer in (
        ("7ca4", "A seal has 16 to 64 characters"),
        ("0000-0000-0000-0000", "is not known in this season"),
        (short_seal(bulletin["hash"]).upper(), "This seal is genuine."),
    ):
        check_page(page, "ask-seal")
        page.get_by_label("Seal").fill(typed)
        press(page, "Check this seal")
        expect(page.locator(".notice")).to_contain_text(answer)


def test_swapped_names_leave_a_trace_until_they_are_erased(window, club, season, bulletin):
    season.post("/finish")
    for member, name in ((1, "Between"), (2, "Speler 1"), (1, "Speler 2")):
        club.patch(f"/members/{member}", {"name": name})
    page = window("phone")
    for path, winner in (
        (f"{address(club)}/honours", "dd"),
        (f"{address(season)}/seals/{bulletin['hash']}", "tbody th"),
        (f"{address(season)}/bulletins/2", "tbody th"),
    ):
        page.goto(path)
        expect(page.locator(winner).first).to_have_text("Speler 1 now named Speler 2")
    expect(page.locator(".crown")).to_have_text("Speler 1 is champion.")
    page.get_by_text("As text for a message").click()
    check_page(page, "bulletin-renamed")

    club.post("/members/1/erase")
    page.reload()
    expect(page.locator("tbody th").first).to_have_text("Member 1")


def test_a_bulletin_is_one_file_that_loads_nothing(window, club, season, bulletin, tmp_path):
    club.patch("/members/2", {"name": "<b>An</b> & Co"})
    page = window("phone")
    page.goto(f"{address(season)}/bulletins/1")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as one file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator("td.points")).to_have_text(["10", "6", "3", "1"])
    expect(page.locator("tbody th").nth(1)).to_have_text("Speler 2 now named <b>An</b> & Co")
    expect(page.locator(".seal")).to_contain_text(short_seal(bulletin["hash"]))
    assert fetched == [file.as_uri()]
    assert "127.0.0.1" not in file.read_text(encoding="utf-8")
    check_page(page, "bulletin-file")


def test_another_site_can_frame_a_public_clubs_standings_and_nothing_else(
    website, window, server, club, season, bulletin
):
    club.patch("", {"public": True})
    board = window()
    board.goto(f"{address(season)}/bulletins/1")
    frame = board.locator("#frame").text_content()
    assert f"{server.url}{address(club)}/current/embed" in frame
    others = "".join(f'<iframe src="{server.url}{address(season)}{path}"></iframe>' for path in ("", "/bulletins/1"))

    embedded, *refused = (one.content_frame for one in website(frame + others).locator("iframe").all())

    expect(embedded.locator("td.points")).to_have_text(["10", "6", "3", "1"])
    assert embedded.locator("form, script").count() == 0
    assert [one.locator("table").count() for one in refused] == [0, 0]
    phone = window("phone", None)
    phone.goto(f"{address(season)}/embed")
    check_page(phone, "embed")


def test_standings_for_members_only_cannot_be_framed(http, season, bulletin):
    assert "Speler 1" not in http.get(f"{address(season)}/embed").text
    http.cookies.set(TOKEN, season.token)
    answer = http.get(f"{address(season)}/embed")
    assert ("Speler 1" in answer.text, answer.headers["X-Frame-Options"]) == (True, "DENY")


@pytest.mark.parametrize(("players", "screens"), [(32, 1), (60, 1), (64, 2)])
def test_the_projector_shows_everyone_in_rank_order(window, club, season, players, screens):
    for number in range(13, players + 1):
        club.post("/members", {"name": f"Marie-Louise Vandenberghe {number}" if number % 3 else f"Jef Maes {number}"})
    play(season, *([*range(first, first + 4)] for first in range(1, players, 4)))
    page = window()
    page.set_viewport_size(PROJECTOR)
    page.clock.install()
    page.goto(f"{address(season)}?projector=1")
    check_page(page, f"projector-{players}")
    seen = []
    for _ in range(screens):
        seen += sorted((row for row in page.evaluate(PLACES) if row["seen"]), key=lambda row: (row["x"], row["y"]))
        page.clock.fast_forward(15_000)
    tables = players // 4
    assert [row["rank"] for row in seen] == [1 + place * tables for place in range(4) for _ in range(tables)]
    assert all(row["whole"] and row["size"] >= 19 for row in seen)
    assert page.evaluate(PLACES)[0]["seen"]


def test_after_a_tiebreak_only_the_champion_is_in_gold(window, season):
    play(season, [1, 2, 3, 4], [5, 6, 7, 8])
    season.post(f"{DAY}/close")
    season.post("/finish")
    page = window()
    page.goto(f"{address(season)}?projector=1")
    expect(page.locator(".first")).to_have_count(2)
    expect(page.locator(".crown")).to_have_text("A tiebreak decides the title.")
    season.post("/tiebreaks/forfeits", {"member": 1})
    page.reload()
    expect(page.locator(".first .name")).to_have_text(["Speler 5"])
    expect(page.locator(".board li > :first-child")).to_have_text(["1", "2", "3", "3", "5", "5", "7", "7"])
    check_page(page, "projector-title")
    for path in ("/bulletins/2", "/embed"):
        page.goto(address(season) + path)
        expect(page.locator(".crown")).to_have_text("Speler 5 is champion.")
        expect(page.locator("tr.marked th")).to_have_text(["Speler 5"])


def test_a_downloaded_workbook_has_the_code_of_its_seal(http, server, season, bulletin):
    http.cookies.set(TOKEN, season.token)
    with ZipFile(BytesIO(http.get(f"{address(season)}/files/workbook.xlsx").content)) as book:
        [code] = zxingcpp.read_barcodes(Image.open(book.open("xl/media/image1.png")).convert("L"))
    assert code.text == f"{server.url}{address(season)}/seals/{bulletin['hash'][:16]}"
