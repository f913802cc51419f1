from tests.http.corrections.steps import correct, new_season, play, refusal, sol, unannounced


def test_a_scorer_may_send_corrections_of_lines_and_a_kassier_or_reader_none(season):
    play(season, sol(1, 5), sol(2, 5))
    scorer, forbidden = season.as_role("scorer"), (403, "wrong_role")
    assert correct(scorer, "void_line", boompje=1, line=1)["correction"] == 1
    assert refusal(scorer, "void_boompje", boompje=1) == forbidden
    for role in ("kassier", "reader"):
        assert refusal(season.as_role(role), "void_line", boompje=1, line=2) == forbidden


def test_a_correction_without_a_reason_or_with_an_unknown_action_is_malformed(season):
    play(season, sol(1, 5))
    assert refusal(season, "void_boompje", boompje=1, reason=None) == (400, "invalid_field")
    assert refusal(season, "erase_boompje", boompje=1) == (400, "invalid_field")


def test_a_corrections_sentence_names_a_penalty_once(club):
    club.patch("", {"language": "en"})
    season = new_season(club)
    play(season, {"kind": "missing_card", "players": [2]})
    correct(season, "replace_line", boompje=1, line=1, entry=unannounced(3))
    summary = season.get("/corrections")["corrections"][0]["summary"]
    assert (summary.count("Missing card"), summary.count("Troel not announced")) == (1, 1)
