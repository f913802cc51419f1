"""Why a rank moved, and the standings of earlier days, over REST and on the pages."""

import re
from html import unescape

import pytest

from tests.http.season.steps import DAYS
from tests.support.client import found_club
from tests.support.pages.browsing import address
from tests.support.pages.visitor import Visitor
from tests.support.storage import running_app

REMARK = "Jef still owes 5 euros"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with running_app(f"sqlite:///{tmp_path_factory.mktemp('movement') / 'boompje.db'}") as host:
        club = found_club(host, members=6)
        club.patch("", {"public": True})
        yield club


@pytest.fixture(scope="module")
def season(club):
    """Members 1 to 4 had 10, 6, 3, 1 and then 11, 16, 9, 4. Since then the first day was mended to 10, 3, 6, 1."""
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    for boompje, (day, scores) in enumerate([(DAYS[0], [9, 3, -4, -8]), (DAYS[1], [-8, 9, 3, -4])], 1):
        season.post(f"/days/{day}/rounds", {"tables": [[1, 2, 3, 4]]})
        season.post(f"/boompjes/{boompje}/totals", {"scores": scores})
        season.post(f"/days/{day}/close")
    season.post("/corrections", {"action": "replace_totals", "boompje": 1, "scores": [9, -4, 3, -8], "reason": REMARK})
    return season


@pytest.fixture
def visitor(season):
    season.http.headers["Accept-Language"] = "en"
    return Visitor(season.http).open(address(season))


def causes(answer):
    return [(one["kind"], one["value_exact"]) for one in answer["causes"]]


def words(visitor):
    return " ".join(unescape(re.sub("<.*?>", " ", visitor.text.partition("<main")[2])).split())


def test_a_movement_runs_from_a_bulletin_until_now_another_bulletin_or_a_day(season):
    now = season.get("/members/2/movement", bulletin=1)
    assert [(now[end]["rank"], now[end]["value_exact"]) for end in ("before", "after")] == [(2, "6"), (1, "13")]
    assert (causes(now), now["passed"], now["passed_by"]) == ([("corrected", "-3"), ("played", "10")], [1], [])
    assert season.get("/members/2/movement") == now
    assert causes(season.get("/members/2/movement", bulletin=1, until_bulletin=2)) == [("played", "10")]
    assert causes(season.get("/members/2/movement", bulletin=1, through=DAYS[0])) == [("corrected", "-3")]
    assert causes(season.get("/members/2/movement", until_bulletin=1)) == [("played", "6")]
    assert causes(season.get("/members/6/movement")) == []


def test_without_a_bulletin_it_explains_the_arrow(season):
    for path, ends in [("/standings", {}), ("/bulletins/2", {"until_bulletin": 2})]:
        for row in season.get(path)["standings"]:
            moved = season.get(f"/members/{row['member']}/movement", **ends)
            assert moved["before"]["rank"] - moved["after"]["rank"] == row["movement"]


@pytest.mark.parametrize(
    ("member", "query", "status", "field"),
    [
        (99, {}, 404, None),
        (1, {"bulletin": 3}, 404, "bulletin"),
        (1, {"bulletin": 0}, 404, "bulletin"),
        (1, {"until_bulletin": 3}, 404, "until_bulletin"),
        (1, {"bulletin": 2, "until_bulletin": 1}, 422, "until_bulletin"),
        (1, {"until_bulletin": 2, "through": DAYS[0]}, 422, "through"),
    ],
)
def test_ends_that_make_no_sense_are_refused(season, member, query, status, field):
    answer = season.send("GET", f"/members/{member}/movement", **query)
    assert (answer.status_code, answer.json().get("field")) == (status, field)
    assert season.http.get(f"{address(season)}/members/{member}/movement", params=query).status_code == status


def test_remarks_are_for_officers_and_never_in_the_sentences(club, season):
    for_the_board = season.get("/members/2/movement")
    assert [one["reasons"] for one in for_the_board["causes"]] == [[REMARK], []]
    assert REMARK not in " ".join(for_the_board["sentences"])
    card = club.post("/tokens", {"role": "member", "member": 2})["token"]
    for headers in ({}, {"Authorization": f"Bearer {card}"}):
        answer = season.http.get(f"{season.path}/members/2/movement", headers=headers)
        assert (causes(answer.json()), REMARK in answer.text) == (causes(for_the_board), False)


def test_every_arrow_leads_to_its_own_reason(season, visitor):
    assert "Speler 1 fell from rank 1 to rank 3." in words(visitor.follow(to="/members/1/movement"))
    visitor.open(f"{address(season)}/bulletins/2").follow(to="/members/1/movement?until")
    assert "Speler 1 fell from rank 1 to rank 2." in words(visitor)
    visitor.open(f"{address(season)}/members/2").follow(to="/movement")
    assert "was corrected from 6 to 3: −3." in words(visitor)
    assert REMARK not in visitor.text


def test_the_standings_step_back_both_ways_and_say_where_those_differ(visitor):
    differs = "For 2 players, today's count differs from bulletin"
    visitor.follow(to=f"?through={DAYS[0]}")
    assert re.search(f"after 28 September 2026.*{differs} 1.* 2 Speler 3 6 .* 3 Speler 2 3 ", words(visitor))
    visitor.follow("As they were published")
    assert re.search(f"{differs} 1.* 2 Speler 2 6 .* 3 Speler 3 3 ", words(visitor))
    visitor.follow("After 26 Oct ›")
    assert visitor.url.path.endswith("/bulletins/2")
    visitor.follow("As they count today").follow(to="/members/3/movement?bulletin=2")
    assert "from 9 to 12. Boompje 1 of 28 September 2026 was corrected from 3 to 6: +3." in words(visitor)


def test_the_page_takes_any_day_and_any_moment(season, visitor):
    def opened(query):
        return words(visitor.open(f"{address(season)}?{query}"))

    assert "Standings after 28 September 2026" in opened("through=2026-10-01")
    assert "No boompje was finished" in opened("through=2020-01-01")
    position = season.get("/bulletins/1")["position"]
    for query in (f"as_of={position}", f"as_of={position}&through={DAYS[1]}", f"as_of={position}&since={DAYS[0]}"):
        assert re.search("without later corrections.* 2 Speler 2 6 ", opened(query))
    for query, status in [("as_of=soon", 422), ("as_of=9999", 404), ("through=soon", 422)]:
        assert season.http.get(f"{address(season)}?{query}").status_code == status


def test_a_merge_is_one_cause_and_an_erasure_takes_the_name_and_the_remark(club):
    """Member 6 is member 5, and wins twice. Then their second win is mended to a second place."""
    club.post("/seasons", {"id": "2025-2026", "days": ["2025-10-01"]})
    season = club.at("/seasons/2025-2026")
    for boompje, player in enumerate((5, 6, 6), 1):
        season.post("/days/2025-10-01/rounds", {"tables": [[player, 2, 3, 4]]})
        season.post(f"/boompjes/{boompje}/totals", {"scores": [9, 3, -4, -8]})
    season.post("/bulletins", {})
    club.post("/members/6/merge", {"into": 5, "reason": "Speler 6 stood twice"})
    season.post("/corrections", {"action": "replace_totals", "boompje": 3, "scores": [3, 9, -4, -8], "reason": "Typo"})

    def told(member, bulletin):
        return season.get(f"/members/{member}/movement", bulletin=bulletin)

    assert (causes(told(5, 1)), causes(told(6, 1))) == (
        [("corrected", "20"), ("corrected", "-4")],
        [("corrected", "-20")],
    )
    merge, mended = told(5, 1)["causes"]
    assert merge["explanation"] == "Members 5 and 6 are one person, so their boompjes are put together: +20."
    assert (merge["boompjes"], merge["reasons"], mended["reasons"]) == ([2, 3], ["Speler 6 stood twice"], ["Typo"])

    season.post("/bulletins", {})
    club.post("/members/6/unmerge", {"reason": "Speler 6 is a brother"})
    assert (causes(told(5, 2)), causes(told(6, 2))) == ([("corrected", "-16")], [("corrected", "16")])
    assert "two people after all" in told(6, 2)["causes"][0]["explanation"]
    assert (causes(told(5, 1)), causes(told(6, 1))) == ([], [("corrected", "-4")])

    club.post("/members/6/erase")
    assert "Speler 6" not in str([told(member, bulletin) for member in range(2, 7) for bulletin in (1, 2)])
