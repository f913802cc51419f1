from tests.http.games.steps import (
    EXAMPLE,
    PASSED,
    A,
    B,
    C,
    D,
    amounts,
    balances,
    correct,
    correction,
    kratzen,
    played,
)

UNOPPOSED = played(A, won=[A])


def test_correcting_an_early_deal_changes_every_later_pot_and_a_dry_run_shows_it(club):
    game = kratzen(club, *EXAMPLE)
    before, mend = game.get(), correction("replace_line", line=1, entry=UNOPPOSED)
    tried = game.post("/corrections", mend, dry_run=True)
    assert game.get() == before
    pots = [(one["before"]["pot_after"], one["after"]["pot_after"]) for one in tried["changes"]["lines"]]
    assert pots == [(200, 0), (1200, 600), (5, 5)]
    after = {A: -85, B: 50, C: -350, D: 380}
    assert {one["member"]: one["after"] for one in tried["changes"]["balances"]} == after
    assert game.post("/corrections", mend) == tried
    assert balances(game.get()) == after
    assert game.get(as_of=before["position"]) == before
    assert game.get("/changes", since=before["position"])["changes"] == tried["changes"]
    assert game.get("/changes", since=1, until=2)["changes"]["pot"] == {"before": 0, "after": 200}


def test_the_list_of_corrections_shows_which_are_in_force(club):
    game = kratzen(club, PASSED)
    correct(game, "void_line", line=1)
    for number in (1, 2):
        correct(game, "undo", correction=number)
    assert [one["undone_by"] for one in game.get("/corrections")["corrections"]] == [None, 3, None]


def test_the_history_has_every_version_with_who_and_why_and_the_balances_after_it(club):
    game = kratzen(club, PASSED, PASSED)
    correct(game.as_role("scorer"), "replace_line", line=1, entry=UNOPPOSED)
    correct(game, "void_line", line=1)
    recorded, replaced, voided = game.get("/history", line=1)["history"]
    assert (recorded["version"]["entry"], recorded["reason"], voided["version"]) == (PASSED, None, None)
    assert (replaced["actor"]["role"], replaced["reason"], replaced["correction"]) == ("scorer", "Falsch notiert", 1)
    assert amounts(replaced["balances"]) == {A: 100, B: -100, C: -100, D: -100}
    first = game.get("/history", limit=3)
    steps = first["history"] + game.get("/history", after=first["next"])["history"]
    assert [step["pot"] for step in steps] == [0, 200, 400, 200, 200]
    game.post(f"/events/{replaced['position']}/erase")
    assert game.get("/history", line=1)["history"][1]["reason"] is None


def test_the_feed_finds_the_deals_of_one_member(club):
    game = kratzen(club, PASSED)
    game.post("/players", {"member": 5})
    game.post("/deals", PASSED)
    assert [event["type"] for event in game.get("/events", member=5)["events"]] == ["player.joined", "deal.recorded"]


def test_the_scorer_corrects_until_the_finish_and_the_board_always(club):
    game = kratzen(club, *EXAMPLE)
    scorer, void = game.as_role("scorer"), correction("void_line", line=2)
    assert game.as_role("kassier").refused("POST", "/corrections", void) == (403, "wrong_role")
    correct(scorer, "void_line", line=1)
    scorer.post("/finish", {})
    assert scorer.refused("POST", "/corrections", void) == (403, "wrong_role")
    assert game.as_role("board").post("/corrections", void)["correction"] == 2


def test_a_ledger_is_never_public(club):
    game = kratzen(club)
    club.patch("", {"public": True})
    for path in ("", "/lines", "/history", "/events"):
        game.using(None).expect(401, "GET", path)
    for path in ("/kratzen", "/boston", "/totals/kratzen", "/totals/boston"):
        club.using(None).expect(401, "GET", path)


def test_a_correction_says_which_deal_changed_and_how(club):
    game = kratzen(club, PASSED, PASSED, PASSED)
    correct(game, "void_line", line=1)
    correct(game, "replace_line", line=3, entry=played(A, won=[A]))
    game.post("/table-corrections", {"reason": "Zu spät", "first_line": 2, "present": 5, "ante": 100})
    correct(game, "undo", correction=1)
    listed = game.get("/corrections")["corrections"]
    at_table = "Speler 5 sat at the table too. The ante was CHF1.00, not CHF0.50."
    assert [one["summary"] for one in listed] == [
        "Deal 1 is struck out.",
        "Deal 2 is corrected.",
        f"Deal 1 is corrected. {at_table}",
        f"Deal 2 is corrected. {at_table}",
        "A deal is put in as deal 1.",
    ]
    assert (listed[1]["before"]["scores"], listed[1]["after"]["scores"]) == ([-50] * 4, [350, -50, -50, -50])
    assert (listed[0]["after"], listed[4]["before"]) == (None, None)
    assert game.get("/corrections", after=3)["corrections"] == listed[3:]


def test_a_second_game_for_the_same_table_gets_a_warning(club):
    game = kratzen(club)
    twin = {"id": "abend-2", "players": [4, 3, 2, 1]}
    assert [one["code"] for one in club.post("/kratzen", twin, dry_run=True)["warnings"]] == ["game_under_way"]
    game.post("/finish", {})
    assert club.post("/kratzen", twin)["warnings"] == []
