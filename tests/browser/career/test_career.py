from playwright.sync_api import expect

from tests.http.career.test_career import FIRST_WINS, SECOND_WINS, evening, league, vragen
from tests.support.pages.browsing import address, check_page


def test_the_home_leads_to_the_records_a_career_and_its_seasons(page, club):
    league(club, 2023, FIRST_WINS).post("/finish", {})
    league(club, 2024, FIRST_WINS, SECOND_WINS, SECOND_WINS)
    evening(club, vragen(2, 9), vragen(3, 7), {"contract": "solo_slim", "won": [1]})
    page.goto(address(club))
    page.get_by_role("link", name="Records").click()
    check_page(page, "records")

    page.get_by_role("table", name="All-time table").get_by_role("link", name="Speler 1").click()
    check_page(page, "career")
    first, second = page.get_by_role("img", name="Rank in each season").locator("circle").all()
    assert first.bounding_box()["y"] < second.bounding_box()["y"]
    expect(page.get_by_role("table", name="Rank after each play day, 2024").locator("td")).to_have_text(["1", "1", "2"])

    page.get_by_role("link", name="2024").click()
    page.get_by_role("link", name="← 2023").click()
    page.get_by_role("link", name="Over the years").click()
    expect(page.get_by_text("Paper totals: 4 of the 5 boompjes.")).to_be_visible()
