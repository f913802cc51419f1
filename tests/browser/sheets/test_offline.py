"""The table's page on a connection that comes and goes."""

from random import Random
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import WORKER_CUT_OFF, address, check_page, press, wait_for_worker
from tests.support.pages.tables import DAY, VRAGEN, follow, qr_address, scores, seat_table, sheet_address, tick

CONFIRM = "Write it down"
FIRST_NAMES = ("Godelieve", "Jef", "Maria", "André")


@pytest.fixture
def season(club):
    return seat_table(club)


@pytest.fixture
def phone(window, season):
    page = window("phone", None, service_workers="allow")
    page.goto(qr_address(season))
    wait_for_worker(page)
    return page


def enter(page, players=(1, 2), tricks=9):
    follow(page, "Vragen en meegaan")
    for answer in (*(FIRST_NAMES[member - 1] for member in players), str(tricks)):
        tick(page, answer)
    press(page, CONFIRM)


def written(season):
    return [(line["entry"]["players"], line["entry"]["tricks"]) for line in season.get("/boompjes/1")["lines"]]


def test_sixteen_deals_arrive_once_and_in_order_through_cuts_and_lost_answers(phone, season):
    lot, weather, met = Random(16), ["fine"], set()

    def connection(route):
        met.add(weather[0])
        if weather[0] == "fine":
            return route.continue_()
        if weather[0] == "answers are lost":
            route.fetch()
        return route.abort()

    phone.route("**/boompjes/**", connection)
    deals = [(sorted(lot.sample(range(1, 5), 2)), lot.randint(5, 12)) for _ in range(16)]
    for deal in deals:
        weather[0] = lot.choice(["fine", "cut", "cut", "answers are lost"])
        enter(phone, *deal)
    weather[0] = "fine"
    expect(phone.get_by_role("table", name="Result")).to_be_visible()
    expect(phone.locator("#kept")).to_be_hidden()
    assert (written(season), len(met)) == (deals, 3)


def test_lines_wait_with_running_totals_and_survive_a_reload(phone, season):
    enter(phone)
    phone.context.set_offline(True)
    enter(phone, (1, 3), 13)
    follow(phone, "Voor de dames")
    tick(phone, "3", "Godelieve")
    tick(phone, "1", "Jef")
    press(phone, CONFIRM)
    phone.reload()
    expect(phone.locator(".kept-lines li")).to_have_count(2)
    expect(phone.locator(".forecast dd")).to_have_text(["+8", "−14", "+17", "−11"])
    expect(phone.get_by_text("Do not reload")).to_be_hidden()
    expect(phone.get_by_role("heading", name="Deal 4 · André deals.")).to_be_visible()
    phone.context.set_offline(False)
    expect(phone.locator(".paper tfoot td")).to_have_text(["8 DDD", "−14 D", "17", "−11"])
    assert scores(season) == [8, -14, 17, -11]


@pytest.mark.parametrize("sign", ["the network is back", "a line arrives"])
def test_a_phone_that_was_cut_off_from_its_worker_gets_it_at_the_next_sign_of_a_connection(window, season, sign):
    phone = window("phone", None, service_workers="allow")
    phone.context.route("**/worker.js", lambda route: route.abort(), times=1)
    with phone.expect_console_message(lambda message: message.text == WORKER_CUT_OFF):
        phone.goto(qr_address(season))
    if sign == "a line arrives":
        enter(phone)
    else:
        phone.context.set_offline(True)
        phone.wait_for_function("() => !navigator.onLine")
        phone.context.set_offline(False)
    wait_for_worker(phone)
    phone.context.set_offline(True)
    phone.reload()
    expect(phone.get_by_role("link", name="Vragen en meegaan")).to_be_visible()


@pytest.mark.parametrize("same_deal", [True, False], ids=["the same deal", "another deal"])
def test_after_another_phone_wrote_someone_chooses(phone, season, same_deal):
    phone.context.set_offline(True)
    enter(phone)
    season.post("/boompjes/1/deals", VRAGEN)
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("is written on the sheet of boompje 1")
    expect(phone.locator(".played")).to_have_text(["Vragen en meegaan: Godelieve, Jef"])
    check_page(phone, "both-versions")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Take this line away" if same_deal else "After all that is on the sheet").click()
    expect(phone.locator("#kept")).to_be_hidden()
    assert len(written(season)) == (1 if same_deal else 2)


def enter_penalty(page):
    if not page.get_by_role("link", name="Troel not announced").is_visible():
        page.get_by_text("A penalty", exact=True).click()
    follow(page, "Troel not announced")
    tick(page, "Jef")


@pytest.mark.parametrize(("answer", "lines"), [("It happened twice", 3), ("Take this line away", 2)])
def test_a_penalty_that_was_kept_twice_waits_on_the_phone_for_an_answer(phone, season, answer, lines):
    phone.context.set_offline(True)
    for _ in range(2):
        enter_penalty(phone)
        press(phone, CONFIRM)
    enter(phone)
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("is charged to Jef Peeters twice in deal 1")
    phone.reload()
    expect(phone.locator(".kept-lines li")).to_have_count(3)
    assert scores(season) == [0, 0, 0, 0]
    check_page(phone, "kept-twice")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name=answer).first.click()
    expect(phone.locator("#kept")).to_be_hidden()
    assert len(season.get("/boompjes/1")["lines"]) == lines


def test_a_warning_that_was_shown_with_the_score_is_not_asked_again(phone, season):
    season.post("/boompjes/1/penalties", {"kind": "troel_unannounced", "players": [2]})
    phone.reload()
    enter_penalty(phone)
    expect(phone.locator(".scored")).to_contain_text("twice in deal 1")
    press(phone, CONFIRM)
    expect(phone.get_by_text("It is written down.")).to_be_visible()
    assert scores(season) == [10, -30, 10, 10]


def test_lines_that_come_after_the_close_go_to_the_board(phone, season):
    phone.context.set_offline(True)
    enter(phone)
    season.post(f"{DAY}/close")
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("its day was closed")
    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_have_text("This sheet is closed")
    phone.get_by_role("button", name="Hand them to the board").click()
    expect(phone.get_by_text("The board has your lines")).to_be_visible()
    (dispute,) = season.get("/disputes")["disputes"]
    assert dispute["reason"].endswith("(1) Vragen en meegaan: seat 1, seat 2, 9 tricks.")
    assert written(season) == []


def test_without_a_connection_a_table_of_five_scores_as_the_server_does(window, club):
    season = seat_table(club, preset="kleurenwiezen", leftover="five")
    season.post(f"{DAY}/rounds", {"tables": [[5, 1, 2, 3, 4]]})
    page = window("phone", None)
    page.goto(qr_address(season, 2))
    page.context.set_offline(True)
    follow(page, "Rondpas")
    press(page, CONFIRM)
    expect(page.locator("h2.forecast")).to_contain_text("Counts double")
    follow(page, "Piccolo")
    tick(page, "Won", "Godelieve")
    tick(page, "Lost", "Jef")
    press(page, CONFIRM)
    follow(page, "Alleen")
    expect(page.get_by_label("Godelieve", exact=True)).to_be_hidden()
    tick(page, "Maria")
    tick(page, "6", "How many tricks were bid?")
    tick(page, "4", "How many tricks were taken?")
    press(page, CONFIRM)
    expect(page.locator(".forecast dd")).to_have_text(["+6", "+64", "−58", "−18", "+6"])
    page.context.set_offline(False)
    expect(page.locator("#kept")).to_be_hidden()
    check_page(page, "table-of-five")
    assert scores(season, 2) == [6, 64, -58, -18, 6]


@pytest.fixture
def old_phone(window, season):
    """Without a service worker, and without what iOS 15 and Chrome 100 lack."""
    page = window("phone", None)
    page.set_viewport_size({"width": 360, "height": 640})
    page.add_init_script("delete AbortSignal.any; delete AbortSignal.timeout; delete Array.prototype.at")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(qr_address(season))
    return page


def test_the_newest_waiting_line_is_in_sight_and_older_good_news_is_not(old_phone):
    enter(old_phone)
    expect(old_phone.get_by_text("It is written down.")).to_be_visible()
    old_phone.context.set_offline(True)
    for tricks in range(5, 11):
        enter(old_phone, tricks=tricks)
    expect(old_phone.get_by_text("Godelieve, Jef · 10")).to_be_in_viewport(ratio=1)
    expect(old_phone.get_by_text("Do not reload this page")).to_be_in_viewport()
    expect(old_phone.get_by_text("It is written down.")).to_have_count(0)
    check_page(old_phone, "waiting")


def test_taking_away_a_refused_line_sends_the_rest(old_phone, season):
    for _ in range(13):
        season.post("/boompjes/1/deals", VRAGEN)
    old_phone.reload()
    old_phone.context.set_offline(True)
    for tricks in (5, 6, 7):
        enter(old_phone, tricks=tricks)
    expect(old_phone.get_by_role("heading", name="That was the last deal.")).to_be_visible()
    season.post("/boompjes/1/deals", VRAGEN)
    old_phone.context.set_offline(False)
    old_phone.get_by_role("button", name="Before deal 14").click()
    expect(old_phone.get_by_role("alert")).to_contain_text("Line 3 of these")
    old_phone.get_by_role("button", name="Take this line away").last.click()
    expect(old_phone.get_by_role("table", name="Result")).to_be_visible()
    assert [tricks for _, tricks in written(season)[13:]] == [5, 6, 9]
    check_page(old_phone, "full-sheet")


@pytest.mark.parametrize("case", ["only a member's card", "a public club", "the code is scanned again"])
def test_after_the_close_any_page_shows_the_lines_and_hands_them_over(old_phone, club, season, case):
    code = qr_address(season)
    old_phone.route("**/form-token", lambda route: route.abort())
    enter(old_phone)
    season.post(f"{DAY}/close")
    old_phone.context.clear_cookies(name="boompje_pass")
    if case == "only a member's card":
        card = club.post("/tokens", {"role": "member", "member": 2})["token"]
        old_phone.context.add_cookies([{"name": "boompje_token", "value": card, "url": urljoin(old_phone.url, "/")}])
        old_phone.goto(address(season))
    else:
        old_phone.goto(code)
    if case == "a public club":
        club.patch("", {"public": True})
        old_phone.goto(sheet_address(season))
    old_phone.unroute("**/form-token")
    expect(old_phone.get_by_role("alert")).to_be_visible()
    expect(old_phone.locator(".kept-lines strong")).to_have_text(["Vragen en meegaan: Godelieve, Jef · 9"])
    check_page(old_phone, "after-the-close")
    old_phone.get_by_role("button", name="Hand them to the board").click()
    expect(old_phone.get_by_text("The board has your lines")).to_be_visible()
    assert len(season.get("/disputes")["disputes"]) == 1


def test_without_a_connection_a_pico_is_barred_after_its_losses(old_phone, season):
    old_phone.context.set_offline(True)
    for _ in range(season.get()["rules"]["pico_losses"]):
        follow(old_phone, "Pico")
        tick(old_phone, "Lost", "Jef")
        press(old_phone, CONFIRM)
    follow(old_phone, "Pico")
    tick(old_phone, "Won", "Jef")
    expect(old_phone.locator(".outcome")).to_have_text("Jef: Has lost it too often to play it again.")


def test_without_a_connection_a_tiebreak_goes_on_while_level_and_announces_its_winner(old_phone, season):
    season.post("/corrections", {"action": "amend_rules", "rules": {"tiebreak_deals": 1}, "reason": "Short"})
    season.post("/boompjes/1/totals", {"scores": [5, 5, -4, -6]})
    season.post(f"{DAY}/close")
    season.post("/finish", {})
    season.post("/tiebreaks", {"volunteers": [3, 4]})
    old_phone.goto(qr_address(season, 2))
    old_phone.context.set_offline(True)
    enter(old_phone, (1, 2))
    follow(old_phone, "Vragen en meegaan")
    for answer in ("Jef", "Maria", "9"):
        tick(old_phone, answer)
    expect(old_phone.locator(".scored")).to_contain_text("This decides the tiebreak at this table: Jef wins")
    press(old_phone, CONFIRM)
    expect(old_phone.get_by_role("heading", name="Jef wins this table")).to_be_visible()
    expect(old_phone.get_by_role("link", name="Vragen en meegaan")).to_be_hidden()


def test_each_code_opens_its_own_sheet_without_a_connection(phone, season):
    for _ in range(3):
        season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]})
    codes = {number: qr_address(season, number) for number in (1, 10)}
    phone.goto(codes[10])
    wait_for_worker(phone)
    phone.context.set_offline(True)
    for number, place in ((1, "Round 1, table 1"), (10, "Round 4, table 3")):
        phone.goto(codes[number])
        expect(phone.get_by_role("heading", level=1)).to_have_text(place)
