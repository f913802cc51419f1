import pytest

from domain.corrections.disputes import DisputeSettled, hand_over, raise_dispute, reject_dispute, uphold_dispute
from domain.season.bulletins import publish_bulletin
from domain.season.calendar import close_day
from tests.http.corrections.steps import OCTOBER, SEPTEMBER, correction, sol
from tests.rules.corrections.steps import books, on_paper, play, seats
from tests.support.rules import text

CLAIM = {"boompje": 1, "line": 1, "member": 1, "reason": "Het waren zes slagen"}


def verdict(*corrections):
    return {"reason": "De tafel bevestigt het", "corrections": corrections}


@pytest.fixture
def disputed(season):
    play(season, sol(1, 5), sol(2, 5))
    season.by("reader").when(raise_dispute, CLAIM)
    return season


def test_a_dispute_is_upheld_with_corrections_that_build_on_each_other(disputed):
    form = verdict(
        correction("replace_player", boompje=1, member=1, by=9),
        correction("replace_line", boompje=1, line=1, entry=sol(9, 6)),
    )
    *corrected, settled = disputed.when(uphold_dispute, 1, form)
    assert [(event.correction.number, event.correction.dispute) for event in corrected] == [(1, 1), (2, 1)]
    assert settled == DisputeSettled(dispute=1, boompje=1, verdict="upheld", reason=text(form["reason"]))
    upheld = disputed.dispute(1)
    assert (upheld["status"], upheld["corrections"], upheld["reason"]) == ("upheld", [1, 2], CLAIM["reason"])
    assert seats(disputed.boompje(1), "score") == [7, 3, -5, -5]


def test_a_verdict_can_undo_its_own_last_deal(club):
    season = club.open_season(deals_per_boompje=2)
    sheet = play(season, sol(1, 5))
    season.when(raise_dispute, CLAIM)
    there_and_back = correction("insert_line", boompje=1, entry=sol(2, 5)), correction("undo", correction=1)
    season.when(uphold_dispute, 1, verdict(*there_and_back))
    assert sheet.view()["status"] == "open"


def test_a_rejected_dispute_changes_nothing_and_stays_settled(disputed):
    before = books(disputed)[:4]
    rejected = disputed.after(reject_dispute, 1, reason="Het blad klopt").dispute(1)
    assert (rejected["status"], rejected["verdict_reason"], books(disputed)[:4]) == (
        "rejected",
        "Het blad klopt",
        before,
    )
    for settle in (uphold_dispute, reject_dispute):
        assert disputed.refused(settle, 1, reason="Toch") == (409, "dispute_settled")


def test_a_bulletin_keeps_the_disputes_of_then_and_the_championship_has_those_of_now(season):
    for date in (SEPTEMBER, OCTOBER):
        on_paper(season, date=date)
        season.when(close_day, date)
    season.when(raise_dispute, boompje=2, reason="Klopt niet")
    season.after(publish_bulletin).when(publish_bulletin, through=SEPTEMBER)
    assert season.championship()["open_disputes"] == [1]
    season.when(uphold_dispute, 1, verdict())
    assert [season.bulletin(number)["open_disputes"] for number in (1, 2, 3, 4)] == [[], [], [1], []]
    assert (season.bulletin(3)["open_disputes_then"], season.championship()["open_disputes"]) == ([1], [])


def test_waiting_lines_reach_the_board_whole_in_ten_disputes_at_most(season):
    play(season, sol(1, 5))
    lines = [letter * 600 for letter in "abcdefghij"]  # a remark holds 1,000 characters, so no two fit in one
    season.when(hand_over, 1, lines)
    assert [season.dispute(number)["reason"] for number in range(1, 11)] == lines
    assert season.refused(hand_over, 1, ["one more"]) == (409, "too_many_disputes")
