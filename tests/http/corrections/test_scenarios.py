from tests.http.corrections.steps import (
    NO_CHANGES,
    SEPTEMBER,
    correct,
    correction,
    on_paper,
    play,
    sol,
)


def test_the_title_is_read_as_it_was_before_a_correction_and_through_an_earlier_day(season):
    on_paper(season, players=(1, 2, 3, 4))
    decided = season.post("/finish", {})

    mended = correct(season, "replace_player", boompje=1, member=1, by=5)

    assert (decided["champion"], mended["changes"]["championship"]["after"]["champion"]) == (1, 5)
    assert season.get("/championship", as_of=decided["position"]) | {"warnings": decided["warnings"]} == decided
    assert season.get("/changes", since=decided["position"]) == mended | {"correction": None}
    assert [season.get("/championship", through=day)["champion"] for day in ("2026-09-01", SEPTEMBER)] == [None, 5]


def test_a_dry_run_stores_nothing(season):
    play(season, sol(1, 5))
    before = season.get("/events")
    assert season.post("/corrections", correction("void_boompje", boompje=1), dry_run=True)["changes"] != NO_CHANGES
    assert (season.get("/events"), season.get("/corrections")["corrections"]) == (before, [])
