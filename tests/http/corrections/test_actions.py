from tests.http.corrections.steps import SEPTEMBER, correct, play, refusal, sol, undo


def test_a_scorer_mends_lines_until_the_day_is_closed_and_nothing_else(season):
    play(season, sol(1, 5), sol(2, 5))
    scorer, forbidden = season.as_role("scorer"), (403, "wrong_role")
    undo(scorer, correct(scorer, "void_line", boompje=1, line=1))
    inserted = correct(scorer, "insert_line", boompje=1, entry=sol(3, 5))
    guest = correct(season, "mend_guest", member=1, guest=True)
    assert (
        refusal(scorer, "void_boompje", boompje=1)
        == refusal(scorer, "undo", correction=guest["correction"])
        == forbidden
    )
    for role in ("kassier", "reader"):
        assert refusal(season.as_role(role), "void_line", boompje=1, line=2) == forbidden
    season.post(f"/days/{SEPTEMBER}/close")
    assert refusal(scorer, "void_line", boompje=1, line=2) == forbidden
    assert refusal(scorer, "undo", correction=inserted["correction"]) == forbidden
    assert correct(season.as_role("board"), "void_line", boompje=1, line=2)["correction"] == 5


def test_a_correction_that_cannot_be_made_is_refused_by_name_and_stores_nothing(season):
    play(season, sol(1, 5), sol(2, 5))
    cases = [
        (422, "unknown_line", "replace_line", {"boompje": 1, "line": 3, "entry": sol(1, 6)}),
        (400, "missing_field", "insert_line", {"boompje": 1, "entry": {}}),
        (400, "invalid_field", "void_boompje", {"boompje": 1, "reason": None}),
        (400, "invalid_field", "erase_boompje", {"boompje": 1}),
    ]
    assert [(*refusal(season, action, **fields), action, fields) for _, _, action, fields in cases] == cases
