"""Disputes, the history of a sheet, and the board's corrections."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import address, check_page, press
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.tables import DAY, VRAGEN, follow, scores, seat_table, sheet_address, tick

CLAIM = "We took <b>ten</b> tricks"


@pytest.fixture
def season(club):
    """Boompje 1 ended +9 +1 −5 −5, and boompje 2 has paper totals."""
    season = seat_table(club, deals_per_boompje=2)
    season.post("/boompjes/1/deals", VRAGEN)
    season.post("/boompjes/1/deals", {"contract": "sol5", "players": [1], "tricks": 5})
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
    season.post("/boompjes/2/totals", {"scores": [6, 2, -3, -5], "dames": [4, 0, 0, 0]})
    season.post(f"{DAY}/close")
    return season


@pytest.fixture
def board(http, club):
    submit(http, "/sign-in", token=club.as_role("board").token)
    return http


def correct(board, season, query, **answers):
    """Make a correction through its pages. Gives the (before, after) pairs that were shown ahead of it."""
    target = f"{address(season)}/corrections/new/{query}"
    action, position = target.partition("?")[0], season.get()["position"]
    answers["reason"] = "As agreed"
    shown = board.post(action, data=form_fields(board.get(target).text, action) | answers)
    assert (shown.status_code, season.get()["position"]) == (200, position), shown.text
    done = board.post(action, data=form_fields(shown.text, action) | answers | {"step": "confirm"})
    assert "The correction is made" in done.text
    cells = re.findall(r"<tr><td>(.*?)</td><td>(.*?)</td>", shown.text, re.DOTALL)
    return [tuple(" ".join(unescape(re.sub("<.*?>", " ", cell)).split()) for cell in pair) for pair in cells]


def test_a_dispute_goes_from_a_member_to_the_board_and_is_upheld_with_a_correction(window, club, season, size):
    member = window(size, club.as_role("reader").token)
    member.goto(sheet_address(season))
    follow(member, "Raise a dispute")
    member.get_by_label("Which deal is it about?").select_option("1")
    member.get_by_label("What is wrong?").fill(CLAIM)
    member.get_by_label("Who says so?").select_option(label="Jef")
    check_page(member, "dispute-new")
    press(member, "Send it to the board")
    expect(member.locator("blockquote")).to_have_text(CLAIM)
    expect(member.get_by_text("Uphold")).to_have_count(0)

    page = window(size, club.as_role("board").token)
    page.goto(f"{address(season)}/disputes")
    check_page(page, "disputes")
    follow(page, "Dispute 1")
    check_page(page, "dispute")
    follow(page, "Uphold, with a correction")
    check_page(page, "correct")
    follow(page, "Replace line 1")
    tick(page, "11")
    page.get_by_label("Why?").fill("All four agree")
    press(page, "Show what changes")
    press(page, "Change it first")
    expect(page.get_by_label("11", exact=True)).to_be_checked()
    tick(page, "10")
    check_page(page, "correction-line")
    press(page, "Show what changes")
    jef = page.get_by_role("table", name="Boompje 1").locator("tbody", has=page.get_by_text("Jef Peeters", exact=True))
    expect(jef.locator("td")).to_have_text([re.compile(r"\+1\s"), re.compile(r"\+2\s")])
    assert scores(season) == [9, 1, -5, -5]
    check_page(page, "correction-preview")
    press(page, "Uphold and correct")

    assert scores(season) == [10, 2, -6, -6]
    dispute = season.get("/disputes/1")
    assert (dispute["status"], dispute["member"], dispute["line"], dispute["corrections"]) == ("upheld", 2, 1, [1])
    follow(page, "Correction 1")
    check_page(page, "corrections")


def test_the_history_shows_the_sheet_after_each_step_with_who_and_why(window, club, season):
    struck = {"action": "void_line", "boompje": 1, "line": 1, "reason": "It was a redeal"}
    season.as_role("board").post("/corrections", struck)
    page = window("phone", club.as_role("reader").token)
    page.goto(f"{sheet_address(season)}/history")
    expect(page.locator("#history .card")).to_contain_text(re.compile("A line is struck.*board.*It was a redeal", re.S))
    check_page(page, "history")
    seen = [page.locator(".paper tfoot td").first.inner_text()]
    while page.get_by_role("link", name="Earlier").count():
        follow(page, "Earlier")
        seen.append(page.locator(".paper tfoot td").first.inner_text())
    assert seen == ["6", "9", "9", "3", "0"]


@pytest.mark.parametrize(("verdict", "status"), [("reject", "rejected"), ("uphold", "upheld")])
def test_a_dispute_is_settled_without_a_correction(board, season, verdict, status):
    season.post("/disputes", {"boompje": 1, "reason": CLAIM})
    here = f"{address(season)}/disputes/1"
    assert submit(board, here, f"{here}/{verdict}", reason=" ").status_code == 422
    assert "We asked the table" in submit(board, here, f"{here}/{verdict}", reason="We asked the table").text
    assert (season.get("/disputes/1")["status"], scores(season)) == (status, [9, 1, -5, -5])


def test_a_line_is_struck_another_is_inserted_and_that_is_undone(board, season):
    assert ("+9 Place 1, 10 points", "+6 Place 1, 10 points") in correct(board, season, "void_line?boompje=1&line=1")
    correct(board, season, "insert_line?boompje=1&what=miserie", before=2, **{"outcome-3": "won"})
    assert [line["scores"] for line in season.get("/boompjes/1")["lines"]] == [[-5, -5, 15, -5], [6, -2, -2, -2]]
    correct(board, season, "undo?correction=2")
    assert scores(season) == [6, -2, -2, -2]
    assert "Undone by correction 3" in board.get(f"{address(season)}/corrections").text


def test_paper_totals_are_mended_and_the_kas_follows(board, season):
    shown = correct(board, season, "replace_totals?boompje=2", scores=[2, 6, -3, -5], dames=[3, 1, 0, 0])
    assert ("4 dames Owes €0.80", "3 dames Owes €0.60") in shown
    assert scores(season, 2) == [2, 6, -3, -5]


def test_the_right_player_is_seated_and_the_draw_out_is_mended(board, season):
    correct(board, season, "replace_player?boompje=1", member=4, by=6)
    assert [seat["member"] for seat in season.get("/boompjes/1")["seats"]] == [1, 2, 3, 6]
    assert "Speler 5" in board.get(f"{address(season)}/corrections/rounds").text
    assert correct(board, season, "mend_draw_outs?date=2026-09-28&round=1", drawn_out=4) == [("Speler 5", "André Maes")]
    assert season.get(f"{DAY}/rounds/1")["drawn_out"] == [4]


def test_a_boompje_is_made_void_restored_and_reopened(board, season):
    for action, change, status in (
        ("void", ("Finished", "Void"), "void"),
        ("restore", ("Void", "Finished"), "finished"),
        ("reopen", ("Finished", "Being played"), "open"),
    ):
        assert f"{action}_boompje" in board.get(f"{sheet_address(season)}/correct").text
        assert change in correct(board, season, f"{action}_boompje?boompje=1")
        assert season.get("/boompjes/1")["status"] == status


def test_an_imported_result_is_mended_and_struck(board, season):
    season.post("/imports/sheets", b"datum,ronde,naam,punten,dames\n2026-10-26,1,Jef Peeters,6,0\n", dames="paid")
    assert "replace_result?result=1" in board.get(f"{address(season)}/corrections/results").text
    shown = correct(board, season, "replace_result?result=1", points_exact="19/3", dames=0)
    assert ("6 points, 0 dames", "6.33 points, 0 dames") in shown
    correct(board, season, "void_result?result=1")
    assert [(one["points_exact"], one["void"]) for one in season.get("/results")["results"]] == [("19/3", True)]


def test_a_player_turns_out_to_be_a_guest(board, season):
    assert ("Rank 1 20 points 2 boompjes", "–") in correct(board, season, "mend_guest", member=1, guest="true")


def test_the_rules_change_only_where_the_form_was_changed(window, season):
    before, page = season.get()["rules"], window("phone")
    page.goto(f"{address(season)}/corrections")
    follow(page, "Change the rules")
    page.get_by_label("Price of a dame").fill("0,25")
    page.get_by_text("Penalties, paid to each player").click()
    page.get_by_label("Missing card").fill("7")
    page.get_by_label("Why?").fill("General meeting")
    check_page(page, "correction-rules")
    press(page, "Show what changes")
    rules = page.get_by_role("table", name="Rules")
    expect(rules.locator("td:last-child")).to_contain_text(["€0.25", "7 to each of the three others"])
    press(page, "Make the correction")
    before["tariff"]["penalties"]["missing_card"] = 7
    assert season.get()["rules"] == before | {"dame_cents": 25}


def test_a_correction_that_repeats_a_penalty_says_so_once_before_it_is_made(board, season):
    why = {"boompje": 1, "reason": "Forgotten"}
    for before in (1, 2):
        penalty = {"kind": "troel_unannounced", "players": [2]}
        season.post("/corrections", {"action": "insert_line", "before": before, "entry": penalty, **why})
    action = f"{address(season)}/corrections/new/void_line"
    shown = board.post(action, data=form_fields(board.get(f"{action}?boompje=1&line=1").text, action) | why)
    assert shown.text.count("twice in deal 1") == 1
    done = board.post(action, data=form_fields(shown.text, action) | {"step": "confirm"})
    assert "The correction is made" in done.text


def test_a_correction_of_a_line_that_changed_meanwhile_is_refused(board, season):
    action = f"{address(season)}/corrections/new/void_line"
    fields = form_fields(board.get(f"{action}?boompje=1&line=1").text, action)
    mend = {"action": "replace_line", "boompje": 1, "line": 1, "entry": VRAGEN | {"tricks": 8}, "reason": "Eight"}
    season.post("/corrections", mend)
    answer = board.post(action, data=fields | {"reason": "A redeal", "step": "confirm"})
    assert "Line 1 of boompje 1 now reads" in answer.text
    assert 'value="A redeal"' in answer.text
    assert scores(season) == [8, 0, -4, -4]


def test_only_the_board_is_offered_corrections_and_may_make_them(http, club, season):
    submit(http, "/sign-in", token=club.as_role("scorer").token)
    for page in (sheet_address(season), f"{address(season)}/corrections"):
        assert not re.search(r'/correct"|/corrections/new|/lines/', http.get(page).text)
    fields = form_fields(http.get(sheet_address(season)).text, "/sign-out") | {"reason": "No", "step": "confirm"}
    assert http.post(f"{address(season)}/corrections/new/void_boompje", data=fields).status_code == 403
