import re

import pytest
from playwright.sync_api import expect

from tests.http.kas.steps import IBAN
from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields, submit

DAY = "2026-09-28"
READING = [
    "/kas",
    f"/kas/days/{DAY}",
    "/kas/members/1",
    "/kas/book",
    "/kas/book/entries/1",
    "/kas/audit",
    "/kas/charges",
    "/kas/reminders",
    "/kas/bank",
    "/kas/year",
]


@pytest.fixture
def played(season):
    """Members 1 to 3 owe for 4, 3 and 1 dames. The sheet of members 5 to 8 is not in."""
    season.post(f"/days/{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [-6, -3, 3, 6], "dames": [4, 3, 1, 0]})
    return season


def owed(season):
    return {row["member"]: row["owed"] for row in season.get("/dames")["accounts"] if row["owed"]}


def agree(http, asked, action):
    return http.post(action, data=form_fields(asked.text, action))


def unfold(within, summary):
    within.locator("summary").get_by_text(summary, exact=True).click()
    return within.locator("details[open]")


def book(page, summary, button, **typed):
    form = unfold(page, summary)
    for name, text in typed.items():
        form.locator(f"[name={name}]").fill(text)
    press(page, button)


def test_the_kassier_works_through_the_queue(window, size, played):
    page = window(size, played.as_role("kassier").token)
    page.goto(f"{address(played)}/kas")
    check_page(page, "kas")
    page.get_by_role("link", name="Open the queue").click()
    press(page, "Paid: Speler 1")
    press(page, "Paid: Speler 3")
    assert owed(played) == {2: 60}
    press(page, "Undo €0.20: Speler 3")

    form = unfold(page.locator("#member-2"), "Another amount, or a transfer")
    form.get_by_label("Amount").fill("0")
    form.get_by_label("Transfer").check()
    press(page, "Record the payment")
    expect(page.locator("#member-2").get_by_role("alert")).to_contain_text("more than zero")
    check_page(page, "kas-queue")
    form.get_by_label("Amount").fill("1")
    press(page, "Record the payment")
    expect(page.locator("#member-2")).to_contain_text("€0.40 credit")

    form = unfold(page, "Note the dames")
    form.get_by_label("Speler 6").fill("4")
    press(page, "Save the note")
    assert owed(played) == {2: -40, 3: 20, 6: 80}
    form = unfold(page, "Several members pay together")
    form.get_by_label("Speler 3").check()
    form.get_by_label("Speler 6").check()
    press(page, "Record the payments")
    assert owed(played) == {2: -40}
    assert played.get("/kas", since=DAY, through=DAY)["closing"] == {"cash": 180, "bank": 100, "total": 280}


def test_the_kassier_settles_statements_keeps_the_book_and_reads_the_audit(window, size, played):
    played.post("/payments", {"member": 2, "amount": 100, "date": DAY})
    page, kas = window(size, played.as_role("kassier").token), f"{address(played)}/kas"
    page.goto(f"{kas}/members/2")
    book(page, "Pay the credit back", "Record the refund", date=DAY)
    page.goto(f"{kas}/members/1")
    book(page, "Waive the debt", "Waive", reason="<b>Jubilee</b>", date=DAY)
    expect(page.get_by_role("row").last).to_contain_text("<b>Jubilee</b>")
    expect(page.get_by_role("link", name="4 dames")).to_have_attribute("href", f"{address(played)}/boompjes/1")
    check_page(page, "kas-statement")
    assert owed(played) == {3: 20}

    page.goto(f"{kas}/book")
    book(page, "Set the opening balance", "Open the kas", cash="50", bank="200")
    book(page, "Other income", "Book the income", description="Tombola", amount="12,50", date=DAY)
    book(page, "Expense", "Book the expense", description="Prizes", amount="30", date=DAY)
    page.get_by_role("link", name="Expense").click()
    check_page(page, "kas-entry")
    page.get_by_label("Reason").fill("Booked twice")
    press(page, "Reverse the entry")
    page.get_by_role("link", name="To the kas book").click()
    book(page, "Between cash and bank", "Book it", amount="40", date=DAY)
    book(page, "Count the cash", "Book the count", counted="23", date=DAY)
    expect(page.get_by_text("The book expects €23.10, and you counted €23.00.")).to_be_visible()
    press(page, "Yes, go on")
    expect(page.get_by_role("status")).to_contain_text("€23.00 counted, €23.10 expected")
    check_page(page, "kas-book")

    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("The count of")).to_contain_text("was €0.10 short")
    check_page(page, "kas-verdict")
    unfold(page, "The figures")
    expect(page.get_by_role("row", name="Accounted for")).to_contain_text("€1.60")
    expect(page.get_by_role("row").last).to_contain_text("€263.00")
    check_page(page, "kas-audit")
    book(page, "Choose a period", "Show", through="2026-09-27")
    unfold(page, "The figures")
    expect(page.get_by_role("row").last).to_contain_text("€250.00")


def test_the_kassier_books_in_last_seasons_pages_and_is_led_to_the_entry(http, club, played):
    club.post("/seasons", {"id": "last", "start_year": 2025})
    played.post("/kas/counts", {"counted": 500, "date": "2026-10-05"})
    page = f"{address(club)}/seasons/last/kas/book"
    submit(http, "/sign-in", token=club.token)
    assert "Type 0 for an empty kas" in submit(http, page, f"{page}/opening").text
    assert "It goes on in 2026-2027" in http.get(page).text
    asked = submit(http, page, f"{page}/income", description="Tombola", amount="5", method="cash", date=DAY)
    assert "Had this money gone into or out of the box by then?" in asked.text
    booked = agree(http, asked, f"{page}/income")
    assert (booked.url.path, "€5.00 counted, €5.00 expected" in booked.text) == (f"{address(played)}/kas/book", True)
    entry = http.get(re.search(r'href="([^"]+)">Other income', booked.text)[1]).text
    assert ("Entry 1 (last)" in entry, "Tombola" in entry) == (True, True)


def test_a_season_that_is_added_before_the_books_opening_can_get_its_own(http, club, season):
    season.post("/kas/opening", {"cash": 500})
    for year in (2025, 2027):
        club.post("/seasons", {"id": f"s{year}", "start_year": year})
    submit(http, "/sign-in", token=club.token)
    pages = (http.get(f"{address(club)}/seasons/{one}/kas/book").text for one in ("s2025", "2026-2027", "s2027"))
    assert ["Set the opening balance" in one for one in pages] == [True, False, False]


def test_two_devices_at_one_queue_book_each_payment_once_and_as_it_was_typed(window, played):
    token = played.as_role("kassier").token
    one, other = window("phone", token), window("phone", token)
    for page in (one, other):
        page.goto(f"{address(played)}/kas/days/{DAY}")
    unfold(other.locator("#member-2"), "Another amount, or a transfer")
    press(one, "Paid: Speler 3")
    expect(other.locator("#member-3")).to_contain_text("Settled")

    other.locator("#member-2").get_by_label("Amount").fill("0,40")
    press(one, "Paid: Speler 2")
    press(other, "Paid: Speler 2")
    expect(other.get_by_role("alert")).to_contain_text("Speler 2 paid €0.60")
    assert owed(played) == {1: 80}

    unfold(other.locator("#member-1"), "Another amount, or a transfer").get_by_label("Amount").fill("0,50")
    other.locator("#member-1 summary").click()
    press(other, "Paid: Speler 1")
    expect(other.get_by_text("You typed €0.50, and the row shows €0.80.")).to_be_visible()
    assert owed(played) == {1: 80}
    press(other, "Yes, go on")
    assert owed(played) == {1: 30}


def test_the_queues_rows_stay_under_a_finger_that_taps_twice(window, size, played):
    played.post("/charges", {"members": list(range(1, 13)), "amount": 500, "description": "Meal", "date": DAY})
    page = window(size, played.as_role("kassier").token)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # however slow this machine is, the second tap follows the first at once
    page.goto(f"{address(played)}/kas/days/{DAY}")
    paid, below = (page.get_by_role("button", name=f"Paid: Speler {member}", exact=True) for member in (2, 3))
    paid.evaluate("button => button.scrollIntoView({block: 'center'})")
    tapped, top = paid.bounding_box(), below.bounding_box()["y"]
    press(page, "Paid: Speler 2")
    assert below.bounding_box()["y"] == pytest.approx(top, abs=8)
    page.mouse.click(tapped["x"] + tapped["width"] / 2, tapped["y"] + tapped["height"] / 2)
    assert [one["member"] for one in played.get("/payments")["payments"]] == [2]


def test_the_kassier_goes_from_the_fee_through_the_bank_to_the_sign_off(window, size, season):
    season.post("/kas/opening", {"cash": 0, "bank": 125000})
    page, kas = window(size, season.as_role("kassier").token), f"{address(season)}/kas"
    page.goto(f"{kas}/charges")
    for label, text in (("Description", "Lidgeld"), ("Amount for each", "15"), ("Date", DAY)):
        page.get_by_label(label).fill(text)
    press(page, "Book the charge")
    expect(page.get_by_text("12 members will each owe €15.00 more.")).to_be_visible()
    press(page, "Yes, go on")
    check_page(page, "kas-charges")

    page.goto(f"{kas}/bank")
    page.get_by_role("link", name="Set the IBAN").click()
    page.get_by_label("IBAN").fill(IBAN)
    press(page, "Save")
    page.goto(f"{kas}/members/1")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    check_page(page, "kas-transfer")

    reference = season.get("/members/1/statement")["reference"]
    rows = f"Wanneer;Hoeveel;Wie;Wat\n01/10/2026;15,00;X;{reference}\n02/10/2026;15,00;SPELER 2;lidgeld\n"
    page.goto(f"{kas}/bank/import")
    page.get_by_label("File").set_input_files({"name": "bank.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    press(page, "Check the file")
    for heading, meaning in (("Wanneer", "Date"), ("Hoeveel", "Amount"), ("Wie", "Name"), ("Wat", "Message")):
        page.get_by_label(heading).select_option(meaning)
    press(page, "Check again")
    check_page(page, "kas-bank-preview")
    assert len(owed(season)) == 12
    press(page, "Import")
    check_page(page, "kas-bank")
    page.get_by_role("link", name="From Speler 2?").click()
    check_page(page, "kas-movement")
    press(page, "Record the payment")
    book(page, "Type the bank's balance", "Note the balance", balance="1.280,00", date="2026-10-31")
    assert set(owed(season)) == set(range(3, 13))

    page.goto(f"{kas}/reminders")
    expect(page.locator("#reminder-3")).to_contain_text("€15.00")
    check_page(page, "kas-reminders")
    page.goto(f"{kas}/audit")
    expect(page.get_by_text("Clean:")).to_have_count(0)
    season.post("/kas/counts", {"counted": 0, "date": "2026-10-31"})
    page.reload()
    expect(page.get_by_text("Clean:")).to_be_visible()
    page.get_by_label("Audited by").fill("Jef and Rita")
    press(page, "Sign off")
    press(page, "Yes, go on")
    season.post("/payments", {"member": 3, "amount": 1500, "date": DAY})
    page.reload()
    expect(page.get_by_role("region", name="Changed after it was signed")).to_contain_text("Speler 3")
    check_page(page, "kas-signed")
    page.get_by_role("link", name="Yearly account").click()
    expect(page.get_by_role("row", name="Lidgeld")).to_contain_text("€180.00")
    check_page(page, "kas-year")


def test_the_book_sums_a_days_payments_unless_asked_for_each(http, played):
    played.post("/payments/batch", {"payments": [{"member": m, "amount": 20} for m in (1, 2, 3)], "date": DAY})
    submit(http, "/sign-in", token=played.token)
    assert "Dames paid: 3 payments" in http.get(f"{address(played)}/kas/book").text
    assert "Speler 2" in http.get(f"{address(played)}/kas/book?each=1").text


def test_money_is_never_public_and_only_who_may_move_it_sees_the_controls(http, club, played):
    club.patch("", {"public": True})
    played.post("/payments", {"member": 1, "amount": 20, "date": DAY})
    at = address(played)
    assert {http.get(at + path).url.path for path in READING} == {"/sign-in"}
    submit(http, "/sign-in", token=played.as_role("scorer").token)
    for path in READING:
        answer = http.get(at + path)
        assert answer.status_code == (403 if path == "/kas/bank" else 200)
        assert f'method="post" action="{at}' not in answer.text
    assert http.post(f"{at}/kas/days/{DAY}/payments", data={"member": 1, "amount": "1"}).status_code == 403


def test_a_charge_links_to_its_line_on_the_sheet(http, played):
    played.post("/boompjes/2/deals", {"contract": "dames", "caught": [{"member": 5, "dames": 4}]})
    submit(http, "/sign-in", token=played.token)
    assert f'href="{address(played)}/boompjes/2#line-1"' in http.get(f"{address(played)}/kas/members/5").text
    assert 'id="line-1"' in http.get(f"{address(played)}/boompjes/2").text
