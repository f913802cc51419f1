"""The table's page on a connection that comes and goes."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import WORKER_CUT_OFF, check_page, press, wait_for_worker
from tests.support.pages.tables import DAY, VRAGEN, follow, qr_address, scores, seat_table, tick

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
    expect(phone.locator(".kept-lines dd")).to_have_text(["17", "−11", "11", "−17", "8DDD", "−14D", "17", "−11"])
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
    phone.get_by_role("button", name="Take this line away" if same_deal else "add them to the sheet").click()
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
    expect(page.locator(".kept-lines li:last-child dd")).to_have_text(["6", "64", "−58", "−18", "6"])
    page.context.set_offline(False)
    expect(page.locator("#kept")).to_be_hidden()
    check_page(page, "table-of-five")
    assert scores(season, 2) == [6, 64, -58, -18, 6]
