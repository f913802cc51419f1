import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page

SEPTEMBER, OCTOBER = "/days/2025-09-22", "/days/2025-10-27"


@pytest.fixture
def season(club):
    """Members 1 to 4 earn 10, 6, 3, 1 in September and 1, 10, 6, 3 in October: 11, 16, 9, 4."""
    club.post("/seasons", {"id": "2025-2026", "start_year": 2025})
    season = club.at("/seasons/2025-2026")
    for boompje, (day, scores) in enumerate([(SEPTEMBER, [9, 3, -4, -8]), (OCTOBER, [-8, 9, 3, -4])], 1):
        season.post(f"{day}/rounds", {"tables": [[1, 2, 3, 4]]})
        season.post(f"/boompjes/{boompje}/totals", {"scores": scores, "dames": [0, 0, 1, 3]})
        season.post(f"{day}/close")
    return season


def test_the_standings_show_movement_points_per_day_and_the_race(page, season):
    page.goto(address(season))
    check_page(page, "standings")
    leader, second = page.locator(".ranking tbody tr").all()[:2]
    expect(leader.locator("th, td.num")).to_have_text(["1", "Speler 2", "16", "6", "10", "28"])
    expect(leader.get_by_role("img")).to_have_accessible_name("1 place up")
    expect(second.get_by_role("img")).to_have_accessible_name("1 place down")

    chart = page.get_by_role("img", name="Points behind the leader, after each play day")
    expect(chart).to_have_accessible_description("Speler 2: 4; 0. Speler 1: 0; 5. Speler 3: 7; 7. Speler 4: 9; 12.")
    styles = chart.locator("g").evaluate_all(
        "lines => lines.map(g => [g.lastElementChild.getAttribute('d'), getComputedStyle(g.firstElementChild)"
        ".strokeDasharray])"
    )
    assert [len(set(kind)) for kind in zip(*styles, strict=True)] == [4, 4]

    page.get_by_role("link", name="Speler 2").click()
    expect(page.locator("tbody tr")).to_have_text(["22 Sept Round 1 +3 2 – 6", "27 Oct Round 1 +9 1 – 10"])
    check_page(page, "player")


def test_an_arrow_opens_its_reason_and_the_days_step_back(window, season):
    mend = {"action": "replace_totals", "boompje": 1, "scores": [9, -4, 3, -8], "reason": "Misread"}
    season.post("/corrections", mend)
    page = window("phone")
    page.goto(address(season))
    page.get_by_role("link", name="2 places down").click()
    expect(page.locator(".movement")).to_contain_text("Speler 1 fell from rank 1 to rank 3.")
    check_page(page, "movement")

    page.go_back()
    page.get_by_role("link", name="After 22 Sep").click()
    page.locator("summary", has_text="What differs").click()
    expect(page.locator("#compared tbody th")).to_have_text(["Speler 3", "Speler 2"])
    check_page(page, "earlier-standings")


def test_the_large_screen_follows_the_tables_by_itself(window, season):
    season.post("/days/2025-11-24/rounds", {"tables": [[1, 2, 3, 4]]})
    page = window()
    page.clock.install()
    page.goto(f"{address(season)}?projector=1")
    expect(page.locator(".board strong")).to_have_text(["16", "11", "9", "4"])
    season.post("/boompjes/3/totals", {"scores": [9, -8, 3, -4]})
    page.clock.fast_forward(5000)
    expect(page.locator(".board strong")).to_have_text(["21", "17", "15", "7"])
    check_page(page, "projector")


def test_a_bulletin_shows_the_open_disputes_and_neither_its_position_nor_its_hash(window, season):
    season.post("/disputes", {"boompje": 1, "reason": "Wrong column."})
    published = season.post("/bulletins", {})
    page = window("phone")
    page.goto(f"{address(season)}/bulletins/3")
    expect(page.locator("td.points")).to_have_text(["16", "11", "9", "4"])
    expect(page.locator("main")).to_contain_text("1 dispute was open")
    for text in ("Position", published["hash"]):
        expect(page.locator("main")).not_to_contain_text(text)


def test_a_member_finds_their_own_row_and_seat_marked_also_after_a_refresh(window, club, season):
    page = window("phone", club.post("/tokens", {"role": "member", "member": 3})["token"])
    page.clock.install()
    page.goto(address(season))
    club.patch("/members/3", {"name": "Maria"})
    page.clock.fast_forward(5000)
    names = page.locator(".ranking tbody th")
    expect(names.filter(has_text="Maria")).to_be_visible()
    framed = "all => all.filter(one => getComputedStyle(one).boxShadow !== 'none').map(one => one.innerText)"
    assert names.evaluate_all(framed) == ["Maria"]
    check_page(page, "own-row")
    season.post("/days/2025-11-24/rounds", {"tables": [[1, 2, 3, 4]]})
    page.goto(f"{address(season)}/days/2025-11-24")
    assert page.locator(".table-card li").evaluate_all(framed) == ["Maria"]


def test_the_public_sees_results_but_no_controls_and_no_money(http, club, season):
    assert http.get(address(season)).url.path == "/sign-in"
    club.patch("", {"public": True})
    season.post("/days/2025-11-24/rounds", {"tables": [[1, 2, 3, 4]]})
    days = ["/days", SEPTEMBER, "/days/2025-11-24", "/days/2025-11-24/rounds/1", "/days/2025-12-22"]
    for path in ["", "/members/1", "/bulletins/1", "/championship", *days]:
        answer = http.get(address(season) + path)
        assert (answer.status_code, answer.history) == (200, []), path
        assert not [word for word in ("<form", "€", "/kas", "/totals", "/sheets", '/move"') if word in answer.text], (
            path
        )
    for path in ("/days/2025-11-24/rounds/1/sheets", "/days/2025-11-24/totals/3", "/championship/sheets"):
        assert http.get(address(season) + path).url.path == "/sign-in"


def test_a_season_without_results_says_so(window, club):
    club.post("/seasons", {"id": "2025-2026", "start_year": 2025})
    page = window()
    for path, text in [
        ("/seasons/2025-2026", "No standings yet"),
        ("/seasons/2025-2026/championship", "No standings yet"),
        ("/seasons/2025-2026/members/1", "No finished boompje this season"),
        ("/honours", "No champion yet"),
    ]:
        page.goto(address(club) + path)
        expect(page.locator(".empty")).to_contain_text(text)
