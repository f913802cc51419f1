from playwright.sync_api import expect

from tests.support.bank_files import IBAN
from tests.support.bank_layouts import sample
from tests.support.pages.browsing import address, check_page, press


def check(page, season, content):
    page.goto(f"{address(season)}/kas/bank/import")
    page.get_by_label("File").set_input_files({"name": "bank", "mimeType": "text/csv", "buffer": content})
    press(page, "Check the file")


def amounts(season):
    return sorted(one["amount"] for one in season.get("/bank")["movements"])


def test_the_kassier_points_at_the_columns_once(window, club, season):
    club.put("/bank-account", {"iban": IBAN})
    page, top = window("phone"), f"{IBAN}\nWanneer;Hoeveel;Wie\n"
    check(page, season, f"{top}05/10/2026;15,00;Anna\n".encode())
    check_page(page, "bank-columns")
    page.get_by_label("Wie").select_option("Date")
    page.get_by_label("Hoeveel").select_option("Amount")
    press(page, "Check again")
    expect(page.get_by_role("alert")).to_contain_text("“Anna” is not a date")
    page.get_by_label("Wanneer").select_option("Date")
    page.get_by_label("Wie").select_option("Name")
    press(page, "Check again")
    check_page(page, "bank-preview")
    assert amounts(season) == []
    press(page, "Import")
    check(page, season, f"{top}06/10/2026;-9,00;Zaal\n".encode())
    press(page, "Import")
    assert amounts(season) == [-900, 1500]


def test_a_file_without_headings_or_an_account_is_asked_about(window, season):
    page = window("phone")
    check(page, season, sample("no-headings-tab.tab"))
    for letter, meaning in (("C", "Date"), ("G", "Amount"), ("H", "Description")):
        page.get_by_label(f"Column {letter}").select_option(meaning)
    press(page, "Check again")
    expect(page.get_by_text("It could not be checked")).to_be_visible()
    check_page(page, "bank-unchecked")
    press(page, "Import")
    assert amounts(season) == [-4000, 1500, 1500]

    page.get_by_text("Imported a wrong file?").click()
    check_page(page, "bank-imports")
    press(page, "Undo this import")
    expect(page.get_by_text("erased for good")).to_be_visible()
    assert len(amounts(season)) == 3
    press(page, "Yes, go on")
    expect(page.get_by_text("No file of the bank is imported yet")).to_be_visible()
