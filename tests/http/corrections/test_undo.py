from tests.http.corrections.steps import correct, play, refusal, sol, undo


def test_the_list_of_corrections_shows_which_are_in_force(season):
    play(season, sol(1, 5))
    undone = undo(season, correct(season, "void_line", boompje=1, line=1))
    assert refusal(season, "undo", correction=1) == (409, "already_undone")
    undo(season, undone)
    listed = season.get("/corrections")["corrections"]
    assert [(one["type"], one["undoes"], one["undone_by"]) for one in listed] == [
        ("line.voided", None, None),
        ("line.replaced", 1, 3),
        ("line.voided", 2, None),
    ]
