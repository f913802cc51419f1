import pytest

from tests.http.corrections.steps import correction, on_paper, play, sol

CLAIM = {"boompje": 1, "line": 1, "member": 1, "reason": "Het waren zes slagen"}


def verdict(*corrections):
    return {"reason": "De tafel bevestigt het", "corrections": corrections}


@pytest.fixture
def disputed(season):
    play(season, sol(1, 5), sol(2, 5))
    season.as_role("reader").post("/disputes", CLAIM)
    return season


def test_a_dispute_rests_only_on_its_line(season):
    play(season, sol(1, 5), sol(2, 5))
    seen = f"/disputes?read_at={season.get('/boompjes/1')['position']}"
    season.post("/boompjes/1/deals", sol(3, 5))
    season.post("/corrections", correction("replace_line", boompje=1, line=2, entry=sol(2, 6)))
    assert season.post(seen, CLAIM)["status"] == "open"
    assert season.expect(409, "POST", seen, CLAIM | {"line": 2})["code"] == "changed_since"


def test_a_verdict_can_be_tried_first_and_its_corrections_name_the_dispute(disputed):
    body = verdict(
        correction("replace_player", boompje=1, member=1, by=9),
        correction("replace_line", boompje=1, line=1, entry=sol(9, 6)),
    )
    tried = disputed.post("/disputes/1/uphold", body, dry_run=True)
    assert disputed.get("/disputes/1")["status"] == "open"
    upheld = disputed.post("/disputes/1/uphold", body)
    assert (upheld["changes"], upheld["verdict_reason"]) == (tried["changes"], body["reason"])
    assert [one["dispute"] for one in disputed.get("/corrections")["corrections"]] == [1, 1]


def test_one_correction_that_fails_leaves_the_others_unmade_and_the_dispute_open(disputed):
    body = verdict(correction("void_line", boompje=1, line=1), correction("void_line", boompje=1, line=7))
    before = disputed.get("/events")
    response = disputed.send("POST", "/disputes/1/uphold", body)
    assert (response.status_code, response.json()["detail"]) == (422, "Correction 2 of these: There is no line 7.")
    assert (disputed.get("/events"), disputed.get("/disputes/1")["status"]) == (before, "open")


def test_nobody_ever_sees_half_a_verdict(disputed):
    start = disputed.get()["position"]
    disputed.post("/disputes/1/uphold", verdict(*(correction("void_line", boompje=1, line=line) for line in (1, 2))))
    seen = [disputed.get("/boompjes/1", as_of=start + step) for step in range(4)]
    assert [(sheet["position"] - start, len(sheet["lines"])) for sheet in seen] == [(0, 2), (3, 0), (3, 0), (3, 0)]


def test_disputes_are_listed_by_status_and_boompje_in_pages(disputed):
    on_paper(disputed)
    for boompje in (2, 1):
        disputed.post("/disputes", {"boompje": boompje, "reason": "Klopt niet"})
    disputed.post("/disputes/1/reject", {"reason": "Het blad klopt"})

    def listed(**query):
        found = disputed.send("GET", "/disputes", **query).json()
        return [one["dispute"] for one in found["disputes"]], found["next"]

    assert [listed(status="open"), listed(boompje=1), listed(limit=2), listed(after=2)] == [
        ([2, 3], None),
        ([1, 3], None),
        ([1, 2], 2),
        ([3], None),
    ]


def test_only_the_board_settles_and_a_dispute_must_be_about_something(disputed):
    scorer = disputed.as_role("scorer")
    for action in ("uphold", "reject"):
        assert scorer.refused("POST", f"/disputes/1/{action}", {"reason": "Zo"}) == (403, "wrong_role")
        assert disputed.refused("POST", f"/disputes/2/{action}", {"reason": "Zo"}) == (404, "not_found")
    wrong = {"unknown_boompje": {"boompje": 2}, "unknown_line": {"line": 3}, "unknown_member": {"member": 99}}
    for code, change in wrong.items():
        assert disputed.refused("POST", "/disputes", CLAIM | change) == (422, code)
