import pytest
from playwright.sync_api import expect

from tests.pages.browsing import address, check_page, press
from tests.pages.plain import submit

DAY = "2026-09-28"
READING = ["/kas", f"/kas/days/{DAY}", "/kas/members/1", "/kas/book", "/kas/book/entries/1", "/kas/audit"]


@pytest.fixture
def played(season):
    """Members 1 to 3 owe for 4, 3 and 1 dames. The sheet of members 5 to 8 is not in."""
    season.post(f"/days/{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [-6, -3, 3, 6], "dames": [4, 3, 1, 0]})
    return season


def owed(season):
    return {row["member"]: row["owed"] for row in season.get("/dames")["accounts"] if row["owed"]}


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
    expect(page.get_by_role("status")).to_contain_text("€23.00 counted, €23.10 expected")
    check_page(page, "kas-book")

    page.get_by_role("link", name="Audit").click()
    expect(page.get_by_text("The count of")).to_contain_text("was €0.10 short")
    expect(page.get_by_role("row", name="Accounted for")).to_contain_text("€1.60")
    expect(page.get_by_role("row").last).to_contain_text("€263.00")
    check_page(page, "kas-audit")
    book(page, "Choose a period", "Show", through="2026-09-27")
    expect(page.get_by_role("row").last).to_contain_text("€250.00")


def test_a_season_is_carried_over_and_later_its_difference(http, club, played):
    club.post("/seasons", {"id": "next", "start_year": 2027})
    following, page = club.at("/seasons/next"), f"{address(club)}/seasons/next/kas/book"
    submit(http, "/sign-in", token=club.token)
    assert "Carried over from 2026-2027" in submit(http, page, f"{page}/carry-over", season="2026-2027").text
    assert "is collected there" in http.get(f"{address(played)}/kas/days/{DAY}").text
    played.post("/boompjes/2/totals", {"scores": [-12, 4, 4, 4], "dames": [4, 0, 0, 0]})
    assert "what Speler 5 owes there has changed" in http.get(page.removesuffix("/book")).text
    assert "has changed" not in submit(http, page, f"{page}/carry-over").text
    assert owed(following) == {1: 80, 2: 60, 3: 20, 5: 80}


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
        assert answer.status_code == 200
        assert f'method="post" action="{at}' not in answer.text
    assert http.post(f"{at}/kas/days/{DAY}/payments", data={"member": 1, "amount": "1"}).status_code == 403


def test_a_charge_links_to_its_line_on_the_sheet(http, played):
    played.post("/boompjes/2/deals", {"contract": "dames", "caught": [{"member": 5, "dames": 4}]})
    submit(http, "/sign-in", token=played.token)
    assert f'href="{address(played)}/boompjes/2#line-1"' in http.get(f"{address(played)}/kas/members/5").text
    assert 'id="line-1"' in http.get(f"{address(played)}/boompjes/2").text
