from domain.corrections.disputes import raise_dispute
from domain.kas.recording import record_payments
from domain.season.calendar import close_day
from domain.season.sheets.lines import record_deal, record_totals
from domain.season.title import draw_tiebreak, finish_season, forfeit, postpone_tiebreak
from tests.http.corrections.steps import NOVEMBER, OCTOBER, SEPTEMBER, all_dames, sol, vragen, warnings
from tests.rules.corrections.steps import books, correct, on_paper, owed, play, points, refusal, seats, undo


def moves(answer, part, field):
    return {row["member"]: (row["before"][field], row["after"][field]) for row in answer["changes"][part]}


def test_one_corrected_october_deal_changes_a_place_the_standings_and_makes_a_tie_for_first(club):
    season = club.open_season()
    on_paper(season, players=(1, 2, 3, 4))
    one_dame_each = {"contract": "dames", "caught": [{"member": member, "dames": 1} for member in (1, 2, 3, 4)]}
    opening = [vragen(1, 2, 13), sol(1, 5), vragen(1, 3, 8), vragen(2, 3, 8), one_dame_each, one_dame_each]
    october = play(season, *opening, sol(2, 4), *[one_dame_each] * 9, date=OCTOBER)
    season.when(close_day, OCTOBER)
    decided = season.after(finish_season).championship()
    assert (seats(october, "score"), decided["champion"]) == ([23, 3, -9, -17], 1)
    assert points(season) == {1: "20", 2: "12", 3: "6", 4: "2"}

    # Deal 7 was eight tricks, not four: 2 + 3 overtricks from each, instead of 2 + 1 short to each.
    mended = correct(season, "replace_line", boompje=2, line=7, entry=sol(2, 8))

    (sheet,) = mended["changes"]["boompjes"]
    assert [[line["scores"] for line in sheet[side]["lines"]] for side in ("before", "after")] == [
        [[3, -9, 3, 3]],
        [[-5, 15, -5, -5]],
    ]
    assert [(seat["score"], seat["place"]) for seat in sheet["after"]["seats"]] == [
        (15, 2),
        (27, 1),
        (-17, 3),
        (-25, 4),
    ]
    assert moves(mended, "standings", "points") == {1: (20, 16), 2: (12, 16)}
    assert moves(mended, "standings", "rank") == {1: (1, 1), 2: (2, 1)}
    title = mended["changes"]["championship"]["after"]
    assert (title["status"], title["contenders"], title["champion"]) == ("tiebreak", [1, 2], None)
    assert season.championship()["contenders"] == [1, 2]
    assert season.as_of(decided["position"]).championship() == decided
    assert [row["points"] for row in season.bulletin(1)["standings"]] == [20, 12, 6, 2]
    assert season.changes(since=decided["position"])["changes"] == mended["changes"]


def test_voiding_a_boompje_moves_the_31st_into_the_count(season):
    for day in season.view()["days"]:
        for _ in range(3):
            on_paper(season, date=day["date"])
    extra = on_paper(season, players=(4, 3, 2, 1), date=day["date"])
    assert (points(season), seats(extra, "counted")) == ({1: "300", 2: "180", 3: "90", 4: "30"}, [False] * 4)

    voided = correct(season, "void_boompje", boompje=5)

    assert moves(voided, "standings", "points") == {1: (300, 291), 2: (180, 177), 3: (90, 93), 4: (30, 39)}
    assert (moves(voided, "standings", "played")[1], moves(voided, "standings", "counted")[1]) == ((31, 30), (30, 30))
    gone, moved_in = voided["changes"]["boompjes"]
    assert (gone["number"], gone["after"]["status"], moved_in["number"]) == (5, "void", 31)
    assert [seat["counted"] for seat in moved_in["after"]["seats"]] == seats(extra, "counted") == [True] * 4


def test_a_mended_dames_deal_moves_the_cash_and_the_damesvanger(season):
    play(season, all_dames(1))
    season.when(record_payments, payments=[{"member": 1, "amount": 80}])
    mended = correct(season, "replace_line", boompje=1, line=1, entry=all_dames(3))
    assert (
        {row["member"]: row["after"]["owed"] for row in mended["changes"]["dames"]} == owed(season) == {1: -80, 3: 80}
    )
    assert [mended["changes"]["championship"][side]["damesvangers"] for side in ("before", "after")] == [[1], [3]]


def tied_season(club):
    """Members 1 and 2 end level on 16, and member 2 wins the tiebreak, boompje 3, in its second deal."""
    season = club.open_season(tiebreak_deals=2)
    on_paper(season, players=(1, 2, 3, 4))
    on_paper(season, players=(2, 1, 3, 4), date=OCTOBER)
    season.when(finish_season)
    season.when(draw_tiebreak, volunteers=[7, 8])
    tiebreak = season.boompje(3)
    tiebreak.when(record_deal, all_dames(7))
    tiebreak.when(record_deal, sol(2, 5))
    return season, tiebreak


def title(season, **query):
    championship = season.championship(**query)
    return championship["status"], championship["champion"], championship["superseded_boompjes"]


def test_a_tiebreak_is_superseded_when_the_tie_goes_and_holds_again_when_that_is_undone(club):
    season, tiebreak = tied_season(club)
    assert title(season) == ("decided", 2, [])
    mended = correct(season, "replace_totals", boompje=2, scores=[3, 9, -3, -9])
    assert (title(season), warnings(mended), warnings(tiebreak.view())) == (("decided", 1, [3]), *[["superseded"]] * 2)
    assert (len(tiebreak.view()["lines"]), owed(season)) == (2, {7: 80})
    undo(season, mended)
    assert (title(season), warnings(tiebreak.view())) == (("decided", 2, []), [])


def test_a_tie_between_other_players_takes_a_new_tiebreak(club):
    season, tiebreak = tied_season(club)
    correct(season, "void_line", boompje=3, line=2)
    for boompje in (1, 2):
        correct(season, "replace_player", boompje=boompje, member=2, by=5)
    assert (title(season), season.championship()["contenders"]) == (("tiebreak", None, [3]), [1, 5])
    assert tiebreak.refused(record_deal, sol(2, 5)) == (409, "tiebreak_superseded")
    assert season.after(draw_tiebreak, volunteers=[7, 8]).championship()["tiebreak"]["boompjes"][0]["number"] == 4


def test_a_tiebreak_left_level_opens_again_and_deals_past_a_new_decision_count_only_for_cash(club):
    season, tiebreak = tied_season(club)
    level = correct(season, "replace_line", boompje=3, line=2, entry=vragen(1, 2, 8))
    assert (title(season), tiebreak.view()["status"]) == (("tiebreak", None, []), "open")
    tiebreak.when(record_deal, all_dames(2))
    assert title(season) == ("decided", 1, [])
    assert warnings(undo(season, level)) == ["past_decision"]
    assert (title(season), owed(season)) == (("decided", 2, []), {2: 80, 7: 80})


def test_a_void_tiebreak_is_drawn_again(club):
    season, _ = tied_season(club)
    before = books(season)
    voided = correct(season, "void_boompje", boompje=3)
    assert (title(season), owed(season)) == (("tiebreak", None, []), {})
    assert (
        season.trial().after(draw_tiebreak, volunteers=[9, 10]).championship()["tiebreak"]["boompjes"][0]["number"] == 4
    )
    undo(season, voided)
    assert books(season) == before


def test_in_a_tiebreak_only_a_volunteer_can_be_replaced_and_nothing_reopened(club):
    season, _ = tied_season(club)
    assert refusal(season, "replace_player", boompje=3, member=1, by=9) == (409, "contender_stays")
    assert refusal(season, "reopen_boompje", boompje=3) == (409, "tiebreak_needs_deals")
    correct(season, "replace_player", boompje=3, member=7, by=9)
    assert owed(season) == {9: 80}


def test_reopening_a_boompje_takes_the_title_back_until_it_is_finished_again(club):
    season, _ = tied_season(club)
    correct(season, "reopen_boompje", boompje=2)
    assert title(season)[0] == "running"
    season.when(record_totals, 2, scores=[9, 3, -3, -9])
    assert title(season) == ("decided", 2, [])


def test_the_championship_through_a_day_knows_nothing_of_later_play(club):
    season, _ = tied_season(club)
    season.when(raise_dispute, boompje=2, reason="Klopt niet")
    assert [title(season, through=day) for day in ("2026-09-01", SEPTEMBER, OCTOBER)] == [
        ("running", None, []),
        ("running", 1, []),
        ("decided", 2, []),
    ]
    assert [season.championship(through=day)["open_disputes"] for day in (SEPTEMBER, OCTOBER)] == [[], [1]]
    correct(season, "void_boompje", boompje=3)
    season.when(postpone_tiebreak, date=NOVEMBER)
    season.when(draw_tiebreak, volunteers=[7, 8])
    season.when(forfeit, member=2)
    assert [title(season, through=day) for day in (OCTOBER, NOVEMBER)] == [("tiebreak", None, []), ("decided", 1, [])]
