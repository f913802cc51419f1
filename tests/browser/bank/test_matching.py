from playwright.sync_api import expect

from tests.http.kas.steps import IBAN, OCTOBER, SEPTEMBER, bank_csv, owed, pay
from tests.support.pages.browsing import address, check_page, press


def test_the_kassier_settles_a_late_transfer_a_couples_and_one_that_went_back(window, club, season):
    club.put("/bank-account", {"iban": IBAN})
    season.post("/charges", {"members": [1, 2, 3], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER})
    pay(season, 3, 1500, method="transfer")
    one, two, three = (season.get(f"/members/{member}/statement")["reference"] for member in (1, 2, 3))
    rows = (OCTOBER, 3000, "Paar", f"{one} {two}"), (OCTOBER, 1500, "Laat", three), (OCTOBER, -1500, "Retour", three)
    season.post("/imports/bank", bank_csv(*rows))
    page = window("phone")
    page.goto(f"{address(season)}/kas/bank")
    page.get_by_role("link", name="From Speler 1, Speler 2?").click()
    check_page(page, "bank-couple")
    press(page, "Record the payment")
    page.get_by_role("link", name="From Speler 3?").click()
    expect(page.get_by_text("A transfer was noted for Speler 3")).to_be_visible()
    check_page(page, "bank-noted")
    page.get_by_role("checkbox").check(force=True)
    press(page, "That is it")
    assert owed(season) == {}
    page.get_by_role("link", name="What is it?").click()
    press(page, "Record the refund")
    assert owed(season) == {3: 1500}
