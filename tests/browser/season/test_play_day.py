import datetime as dt
import re

import pytest
import segno
from playwright.sync_api import expect

from api.server.origin import only_this_computer
from tests.support.pages.browsing import address, check_page, press, tap
from tests.support.pages.plain import submit
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN

DAY = "/days/2040-09-24"  # the fourth Monday, and far enough ahead that nobody is late
NAMES = ["Zoë", "Jef", "Maria", "André", "Godelieve", "Marcel", "Rita", "Frans", "<b>Staf</b>"]


@pytest.fixture
def season(club):
    club.post("/seasons", {"id": "2040-2041", "start_year": 2040})
    return club.at("/seasons/2040-2041")


@pytest.fixture
def board(http):
    submit(http, "/sign-in", token=HOST_TOKEN)
    return http


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def type_sheet(page, *figures):
    """Without the mouse: four scores and four counts of dames, each followed by Enter."""
    expect(page.locator("[name^=score_]").first).to_be_focused()
    with page.expect_navigation():
        page.keyboard.type("".join(f"{figure}\n" for figure in figures))


def sign_in(season, members):
    for member in members:
        season.put(f"{DAY}/attendance/{member}", {})


def test_a_play_day_runs_from_the_first_run_to_paid_dames(window, size, host):
    page = window(size, token=None)
    page.goto("/new-club")
    page.get_by_label("Token").fill(HOST_TOKEN)
    press(page, "Sign in")
    page.get_by_label("Name of the club").fill(f"Speeldag {size}")
    press(page, "Found the club")
    page.get_by_label("Names").fill("\n".join(NAMES))
    press(page, "Check the list")
    press(page, "Add these members")
    page.get_by_label("Year in which it starts").fill("2040")
    check_page(page, "new-season")
    press(page, "Start the season")
    season = host.at(f"/v1/clubs/speeldag-{size}/seasons/2040-2041")

    check_page(page, "days")
    follow(page, "Open this day")
    tap(page, *NAMES)
    expect(page.get_by_text("9 players make 2 tables.")).to_be_visible()
    page.get_by_text("Does anyone offer to sit out?").click()
    page.get_by_role("group", name="Volunteers").get_by_label("<b>Staf</b>").check()
    check_page(page, "day-draw")
    press(page, "Draw round 1")
    expect(page.locator(".table-card.out li")).to_have_text("<b>Staf</b> volunteered")
    check_page(page, "day-drawn")
    first, second = season.get(f"{DAY}/rounds/1")["boompjes"]

    page.goto(f"{address(season)}{DAY}/rounds/1")  # a phone has no link to the large screen
    expect(page.locator(".table-card ol li")).to_have_text(first["names"] + second["names"])
    check_page(page, "hall")
    follow(page, "Back")
    follow(page, "Type in paper sheets")
    check_page(page, "totals")
    type_sheet(page, 12, 4, -6, -10, "", "", 1, 3)
    expect(page.locator("h1")).to_have_text("Round 1, table 2")
    follow(page, "Back to the day")
    follow(page, "Close the day")
    check_page(page, "close-day")
    expect(page.locator(".notice li")).to_have_text([f"Round 1, table 2 ({second['names'][0]})"])
    page.locator(".notice li a").click()
    type_sheet(page, 5, 5, -2, -8, "", "", "", "")
    follow(page, "Close the day")
    expect(page.get_by_text("All sheets are in.")).to_be_visible()
    press(page, "Close the day")

    # 10, 6, 3 and 1 at the first table; at the second, two share first and second place.
    expect(page.locator("td.points")).to_have_text(["10", "8", "8", "6", "3", "3", "1", "1"])
    expect(page.locator("tr.marked th")).to_have_text(first["names"][0])
    check_page(page, "bulletin")
    follow(page, "Collect the dames")
    for name in first["names"][2:]:
        press(page, f"Paid: {name}")
    assert season.get("/kas")["closing"]["cash"] == 4 * 20
    assert season.get(DAY)["status"] == "closed"


def test_each_table_gets_one_a4_with_its_seats_dealers_and_code(window, season, server):
    season.post(f"{DAY}/rounds", {"tables": [[4, 2, 3, 1], [5, 6, 7, 8]]})
    page = window()
    page.goto(f"{address(season)}{DAY}/rounds/1/sheets")
    check_page(page, "sheets")
    expect(page.get_by_text("Phones cannot open these codes.")).to_be_visible()
    sheet, seats = page.locator(".blank").first, ["Speler 4", "Speler 2", "Speler 3", "Speler 1"]
    expect(sheet.locator("th.seat span")).to_have_text(seats)
    expect(sheet.locator("td.dealer")).to_have_text(seats * 4)
    pages = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
    assert [(int(width), int(height)) for width, height in pages] == [pytest.approx((595, 842), abs=1)] * 2

    link = f"{server.url}/t/{season.get('/boompjes/1/pass')['token']}"
    expect(sheet.locator("img")).to_have_attribute(
        "src", segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
    )
    phone = window("phone", token=None)
    phone.goto(link)
    expect(phone.locator("main")).to_contain_text("Speler 4")


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "club.localhost:80", "[::1]:8000", "0.0.0.0:8000"])
def test_a_loopback_address_works_on_this_computer_only(host):
    assert only_this_computer(f"http://{host}")


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "laptop.local", "localhost.example.org"])
def test_a_network_address_needs_no_warning(host):
    assert not only_this_computer(f"http://{host}")


def test_only_the_board_can_accept_a_sheet_that_does_not_add_up(window, season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    for token, boxes in ((season.as_role("scorer").token, 0), (HOST_TOKEN, 1)):
        page = window("phone", token)
        page.goto(f"{address(season)}{DAY}/totals")
        type_sheet(page, 12, 4, -6, -9, "", "", "", "")
        expect(page.get_by_role("alert")).to_contain_text("The scores add up to 1, not to zero.")
        expect(page.locator("output")).to_have_text("1")
        expect(page.get_by_label("Reason to accept it as it is")).to_have_count(boxes)
    check_page(page, "totals-refused")
    page.get_by_label("Reason to accept it as it is").fill("The table has gone home.")
    press(page, "Store the sheet")
    totals = season.get("/boompjes/1")["totals"]
    assert (totals["scores"], totals["accept_reason"]) == ([12, 4, -6, -9], "The table has gone home.")


def test_an_untidy_round_is_drawn_again_swapped_and_given_a_late_table(window, season):
    page = window("phone")
    sign_in(season, range(1, 7))
    season.post(f"{DAY}/rounds", {})
    change = f"{address(season)}{DAY}/rounds/1/change"
    page.goto(change)
    page.get_by_text("Does anyone offer to sit out?").click()
    page.get_by_label("Speler 5", exact=True).check()
    page.get_by_label("Speler 6", exact=True).check()
    press(page, "Draw again")
    press(page, "Yes, go on")
    follow(page, "Someone arrives or leaves")
    tap(page, "Speler 7", "Speler 8")
    expect(page.locator("#late [aria-pressed=true]")).to_have_text(["Speler 7", "Speler 8"])

    page.goto(change)
    page.get_by_label("This player").select_option(label="Speler 1")
    page.get_by_label("Changes places with").select_option(label="Speler 5")
    press(page, "Swap them")
    expect(page.get_by_role("status")).to_contain_text("Print the sheet of table 1 again.")
    page.goto(change)
    check_page(page, "change-round")
    press(page, "Add the table")
    expect(page.locator(".blank h2")).to_have_text(["Round 1, table 2"])
    round = season.get(f"{DAY}/rounds/1")
    assert [sorted(table["players"]) for table in round["boompjes"]] == [[2, 3, 4, 5], [1, 6, 7, 8]]
    assert round["drawn_out"] == []


def test_the_fourth_round_is_drawn_from_those_who_ask_and_only_once(board, season):
    day = address(season) + DAY
    sign_in(season, range(1, 9))
    for _ in range(3):
        season.post(f"{DAY}/rounds", {})
    assert "Draw round 4" not in board.get(day).text
    door = Visitor(board).open(day).follow("Who asks for a fourth round?")
    for member in (2, 4, 6, 8):
        door.tap(f"tap-fourth_round-{member}")
    door.tap("tap-late-2")
    one, other = (Visitor(board).open(day).follow("The draw for round 4") for _ in range(2))
    one.press("Draw round 4")
    assert "Nothing was stored" in other.press("Draw round 4").text
    assert [sorted(table["players"]) for table in season.get(f"{DAY}/rounds/4")["boompjes"]] == [[2, 4, 6, 8]]
    assert [one["member"] for one in season.get(DAY)["attendance"] if one["late"]] == [2]


def test_the_board_adds_moves_cancels_and_reopens_days(board, season):
    days = f"{address(season)}/days"
    submit(board, days, date="2041-07-01")
    submit(board, f"{days}/2040-12-24/move", date="2040-12-17")
    submit(board, f"{days}/2040-10-22/move", f"{days}/2040-10-22/cancel")
    dates = [day["date"] for day in season.get()["days"]]
    assert (dates[:3], dates[-1]) == (["2040-09-24", "2040-11-26", "2040-12-17"], "2041-07-01")

    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    day = address(season) + DAY
    assert "1 sheet was missing" in submit(board, f"{day}/close").text
    submit(board, day, f"{day}/reopen", reason="One more round.")
    assert season.get(DAY)["status"] == "under_way"


def test_a_new_season_takes_the_rules_that_were_typed_and_a_year_only_once(window, club, season):
    page = window()
    page.goto(f"{address(club)}/new-season")
    page.get_by_label("Year in which it starts").fill("2040")
    page.get_by_label("The IWWA table").check()
    page.get_by_label("Price of a dame").fill("0,50")
    page.get_by_text("More rules").click()
    page.get_by_label("Place 1").first.fill("12")
    page.get_by_label("Play starts at").fill("19:30")
    press(page, "Start the season")
    expect(page.get_by_role("alert")).to_contain_text("Season 2040-2041 exists already.")
    page.get_by_label("Year in which it starts").fill("2041")
    press(page, "Start the season")
    rules = club.get("/seasons/2041-2042")["rules"]
    assert (rules["dame_cents"], rules["place_points"], rules["starts_at"]) == (50, [12, 6, 3, 1], "19:30:00")
    assert not rules["tariff"]["pico"]["enabled"]


def test_totals_typed_before_a_swap_on_another_device_are_not_stored(window, season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    scorer, chair = window("phone", season.as_role("scorer").token), window()
    scorer.goto(f"{address(season)}{DAY}/totals/1")
    chair.goto(f"{address(season)}{DAY}/rounds/1/change")
    chair.get_by_label("This player").select_option(label="Speler 1")
    chair.get_by_label("Changes places with").select_option(label="Speler 5")
    press(chair, "Swap them")
    expect(chair.get_by_role("status")).to_contain_text("Print the sheets of tables 1, 2 again.")

    type_sheet(scorer, 12, 4, -6, -10, "", "", "", "")

    expect(scorer.get_by_text("Speler 1 and Speler 5 have changed places.")).to_be_visible()
    expect(scorer.get_by_role("group", name="Final scores").get_by_label("Speler 5")).to_have_value("")
    assert season.get("/boompjes/1")["status"] == "open"


def test_neither_an_import_nor_a_slip_in_march_takes_the_place_of_the_next_day(board, club):
    year = dt.datetime.now(dt.UTC).year
    for start in (year - 2, year + 1):
        days = [day["date"] for day in club.post("/seasons", {"id": str(start), "start_year": start})["days"]]
        season = club.at(f"/seasons/{start}")
        season.post("/imports/sheets", f"datum,ronde,nummer,punten\n{days[0]},1,1,10\n".encode())
        season.put(f"/days/{days[6]}/attendance/1", {})
        assert "Under way" not in Visitor(board).open(f"{address(season)}/days").text
    season.post(f"/days/{days[6]}/rounds", {"tables": [[1, 2, 3, 4]]})
    assert str(Visitor(board).open(f"{address(season)}/days").follow("Open this day").url).endswith(days[1])


def test_a_late_sheet_brings_an_offer_to_publish_that_day_again(window, season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4], [5, 6, 7, 8]]})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8]})
    season.expect(200, "DELETE", "/days/2040-11-26")
    season.post(f"{DAY}/close")
    season.post("/days/2040-10-22/rounds", {"tables": [[9, 10, 11, 12]]})
    page = window("phone")
    page.goto(f"{address(season)}{DAY}/totals")
    type_sheet(page, 12, 4, -6, -10, "", "", "", "")
    check_page(page, "day-outdated")
    press(page, "Publish them again")
    expect(page.locator("h1")).to_have_text("Standings after 24 September 2040")
    expect(page.locator("td.points")).to_have_count(8)
    expect(page.get_by_role("button", name="Publish them again")).to_have_count(0)
    page.goto(f"{address(season)}/days")
    check_page(page, "days-cancelled")


def test_a_played_day_moves_after_a_question_and_a_cancelled_one_keeps_its_reason(board, season):
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    left_open = Visitor(board).open(f"{address(season)}{DAY}/totals")
    asked = Visitor(board).open(address(season) + DAY).follow("It was played on another date")
    asked.press("Move the day", date="2040-09-17")
    assert season.get("/boompjes/1")["date"] == "2040-09-24"
    calendar = asked.press("Yes, go on")
    assert season.get("/boompjes/1")["date"] == "2040-09-17"
    left_open.press("Store the sheet", score_1=9, score_2=3, score_3=-4, score_4=-8)
    assert "is moved to 17 September 2040" in left_open.text
    assert left_open.offers("Store the sheet")
    assert "Snow &amp; ice" in calendar.follow(to="2040-12-24/move").press("Cancel the day", reason="Snow & ice").text
