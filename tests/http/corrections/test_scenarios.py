from tests.http.corrections.steps import (
    NO_CHANGES,
    NOVEMBER,
    OCTOBER,
    SEPTEMBER,
    all_dames,
    correct,
    correction,
    new_season,
    on_paper,
    play,
    points,
    seats,
    sol,
    vragen,
)


def moves(answer, part, field):
    return {row["member"]: (row["before"][field], row["after"][field]) for row in answer["changes"][part]}


def test_one_corrected_october_deal_changes_a_place_the_standings_and_makes_a_tie_for_first(club):
    season = new_season(club)
    on_paper(season, players=(1, 2, 3, 4))
    one_dame_each = {"contract": "dames", "caught": [{"member": member, "dames": 1} for member in (1, 2, 3, 4)]}
    opening = [vragen(1, 2, 13), sol(1, 5), vragen(1, 3, 8), vragen(2, 3, 8), one_dame_each, one_dame_each]
    october = play(season, *opening, sol(2, 4), *[one_dame_each] * 9, date=OCTOBER)
    season.post(f"/days/{OCTOBER}/close")
    decided = season.post("/finish", {})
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
    assert season.get("/championship")["contenders"] == [1, 2]
    assert season.get("/championship", as_of=decided["position"]) | {"warnings": decided["warnings"]} == decided
    assert [row["points"] for row in season.get("/bulletins/1")["standings"]] == [20, 12, 6, 2]
    assert season.get("/changes", since=decided["position"]) == mended | {"correction": None}


def test_a_dry_run_stores_nothing(season):
    play(season, sol(1, 5))
    before = season.get("/events")
    assert season.post("/corrections", correction("void_boompje", boompje=1), dry_run=True)["changes"] != NO_CHANGES
    assert (season.get("/events"), season.get("/corrections")["corrections"]) == (before, [])


def tied_season(club):
    """Members 1 and 2 end level on 16, and member 2 wins the tiebreak, boompje 3, in its second deal."""
    season = new_season(club, tiebreak_deals=2)
    on_paper(season, players=(1, 2, 3, 4))
    on_paper(season, players=(2, 1, 3, 4), date=OCTOBER)
    season.post("/finish", {})
    season.post("/tiebreaks", {"volunteers": [7, 8]})
    tiebreak = season.at("/boompjes/3")
    tiebreak.post("/deals", all_dames(7))
    tiebreak.post("/deals", sol(2, 5))
    return season, tiebreak


def title(season, **query):
    championship = season.get("/championship", **query)
    return championship["status"], championship["champion"], championship["superseded_boompjes"]


def test_the_championship_through_a_day_knows_nothing_of_later_play(club):
    season, _ = tied_season(club)
    season.post("/disputes", {"boompje": 2, "reason": "Klopt niet"})
    assert [title(season, through=day) for day in ("2026-09-01", SEPTEMBER, OCTOBER)] == [
        ("running", None, []),
        ("running", 1, []),
        ("decided", 2, []),
    ]
    assert [season.get("/championship", through=day)["open_disputes"] for day in (SEPTEMBER, OCTOBER)] == [[], [1]]
    correct(season, "void_boompje", boompje=3)
    season.post("/tiebreaks/postpone", {"date": NOVEMBER})
    season.post("/tiebreaks", {"volunteers": [7, 8]})
    season.post("/tiebreaks/forfeits", {"member": 2})
    assert [title(season, through=day) for day in (OCTOBER, NOVEMBER)] == [("tiebreak", None, []), ("decided", 1, [])]
