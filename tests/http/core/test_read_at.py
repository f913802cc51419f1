"""A write is refused when what it rests on has changed since its caller read it, and only then."""

from random import Random

import pytest

from tests.http.season.steps import DAYS, seat, vragen

DAY = f"/days/{DAYS[0]}"
WHY = {"reason": "A slip"}
DEAL = ("POST", "/boompjes/1/deals", vragen(1, 2))
OTHER_TABLE = ("POST", "/boompjes/2/deals", {"contract": "dames", "caught": [{"member": 5, "dames": 4}]})
DAMES_OF_1 = ("POST", "/boompjes/1/deals", {"contract": "dames", "caught": [{"member": 1, "dames": 4}]})
TOTALS = ("POST", "/boompjes/1/totals", {"scores": [3, 1, -1, -3]})
VOID = ("POST", "/corrections", {"action": "void_boompje", "boompje": 1} | WHY)
RESEAT = ("POST", "/corrections", {"action": "replace_player", "boompje": 1, "member": 4, "by": 9} | WHY)
RULES = ("POST", "/corrections", {"action": "amend_rules", "rules": {"dame_cents": 25}} | WHY)
SWAP = ("POST", f"{DAY}/rounds/1/swaps", {"players": [1, 5]})
PAY_1, PAY_2 = (("POST", "/payments", {"member": member, "amount": 20, "date": DAYS[0]}) for member in (1, 2))
COUNT = ("POST", "/kas/counts", {"counted": 0, "date": DAYS[0]})
SIGN_IN_9, SIGN_IN_10 = (("PUT", f"{DAY}/attendance/{member}", {}) for member in (9, 10))
DRAW = ("POST", f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]]})
CLOSE = ("POST", f"{DAY}/close", None)


@pytest.fixture
def playing(season):
    seat(season, [1, 2, 3, 4], [5, 6, 7, 8])
    return season


@pytest.mark.parametrize(
    ("write", "meanwhile"),
    [
        (DEAL, DEAL),
        (DEAL, RULES),
        (DEAL, TOTALS),
        (TOTALS, SWAP),
        (VOID, RESEAT),
        (PAY_1, PAY_1),
        (PAY_1, DAMES_OF_1),
        (COUNT, PAY_2),
        (DRAW, SIGN_IN_9),
        (DRAW, DRAW),
        (SWAP, SWAP),
        (CLOSE, DRAW),
    ],
)
def test_a_write_on_a_view_that_is_out_of_date_is_refused(playing, write, meanwhile):
    read_at = playing.get()["position"]
    assert playing.send(*meanwhile).is_success
    assert playing.refused(*write, read_at=read_at) == (409, "changed_since")
    assert playing.refused(*write, read_at=read_at, dry_run=True) == (409, "changed_since")


@pytest.mark.parametrize(
    ("write", "meanwhile"),
    [
        *((write, OTHER_TABLE) for write in (DEAL, TOTALS, VOID, PAY_1, COUNT, DRAW, CLOSE)),
        (PAY_1, PAY_2),
        (PAY_1, DEAL),
        (SIGN_IN_9, SIGN_IN_10),
    ],
)
def test_what_it_does_not_rest_on_may_change(playing, write, meanwhile):
    read_at = playing.get()["position"]
    assert playing.send(*meanwhile).is_success
    assert playing.send(*write, read_at=read_at).is_success


@pytest.mark.storage
def test_the_refusal_says_who_did_what_and_a_retry_is_not_refused_for_its_own_write(playing):
    scorer, key = playing.as_role("scorer"), {"Idempotency-Key": "troel"}
    penalty, read_at = {"kind": "troel_unannounced", "players": [2]}, playing.get()["position"]
    first = scorer.post("/boompjes/1/penalties", penalty, read_at=read_at, headers=key)
    assert scorer.post("/boompjes/1/penalties", penalty, read_at=read_at, headers=key) == first
    detail = playing.expect(409, "POST", "/boompjes/1/penalties", penalty, read_at=read_at)["detail"]
    assert ". Scorer: “Troel not announced: Speler 2” is written on the sheet of boompje 1." in detail
    assert playing.refused(*DEAL, read_at=read_at + 9) == (422, "out_of_range")


@pytest.mark.storage
def test_a_warning_comes_with_the_dry_run_the_write_and_its_retry(playing):
    finish, key = ("/boompjes/1/finish", WHY), {"Idempotency-Key": "finish"}
    answers = [
        playing.post(*finish, dry_run=True),
        playing.post(*finish, headers=key),
        playing.post(*finish, headers=key),
    ]
    assert "each gets 5 points" in answers[0]["warnings"][-1]["detail"]
    assert answers[0] == answers[1] == answers[2]


@pytest.mark.parametrize("seed", range(3))
def test_clients_on_stale_views_store_no_fact_twice_and_none_for_the_wrong_person(club, seed):
    """Things happen in the hall. Each client enters what its own, possibly old, view shows to be missing."""
    club.post("/seasons", {"id": "s", "start_year": 2026, "rules": {"deals_per_boompje": 100}})
    season, lot = club.at("/seasons/s"), Random(seed)
    seat(season, [1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12])
    paper = {5: 7, 6: 3, 7: -4, 8: -6, 9: 7, 10: 3, 11: -4, 12: -6}  # 5 and 9, or 6 and 10, may change places
    played, paid, refusals = [], dict.fromkeys(range(1, 5), 0), 0

    def read():
        return season.get("/boompjes"), season.get("/dames")

    def missing(view):
        (phone, *on_paper), accounts = view[0]["boompjes"], view[1]["accounts"]
        if len(phone["lines"]) < len(played):
            entry = played[len(phone["lines"])]
            yield f"/boompjes/1/{'penalties' if 'kind' in entry else 'deals'}", entry
        for account in accounts:
            if (amount := paid.get(account["member"], 0) - account["paid"]) > 0:
                yield "/payments", {"member": account["member"], "amount": amount, "date": DAYS[0]}
        for sheet in on_paper:
            if sheet["status"] == "open" and len(played) > 8:
                yield (
                    f"/boompjes/{sheet['number']}/totals",
                    {"scores": [paper[one["member"]] for one in sheet["seats"]]},
                )

    views, meant = [read() for _ in range(4)], "booked_before,penalty_twice"
    for _ in range(120):
        client, chance = lot.randrange(len(views)), lot.random()
        if chance < 0.12:
            played.append(lot.choice([vragen(1, 2), {"kind": "troel_unannounced", "players": [3]}]))
        elif chance < 0.2:
            paid[lot.randint(1, 4)] += 20
        elif chance < 0.3:
            season.send("POST", f"{DAY}/rounds/1/swaps", {"players": lot.choice([[5, 9], [6, 10]])})
        elif chance < 0.55:
            views[client] = read()
        elif writes := list(missing(views[client])):
            answer = season.send("POST", *lot.choice(writes), read_at=views[client][0]["position"], accept=meant)
            refusals += not answer.is_success
            assert answer.is_success or answer.json()["code"] == "changed_since"
    while writes := list(missing(read())):
        season.post(*writes[0], accept=meant)

    (phone, *on_paper), accounts = read()[0]["boompjes"], read()[1]["accounts"]
    assert refusals
    assert [line["entry"].get("kind") for line in phone["lines"]] == [entry.get("kind") for entry in played]
    assert {one["member"]: one["paid"] for one in accounts if one["member"] in paid} == paid
    assert all(one["score"] == paper[one["member"]] for sheet in on_paper if sheet["totals"] for one in sheet["seats"])


@pytest.mark.parametrize("through_a_dispute", [False, True])
def test_a_correction_is_guarded_by_the_parameter_and_not_in_its_body(playing, through_a_dispute):
    def write(**more):
        void = {"action": "void_line", "boompje": 1, "line": 1} | WHY | more
        if through_a_dispute:
            return "POST", "/disputes/1/uphold", {"corrections": [void]} | WHY
        return "POST", "/corrections", void

    assert playing.send(*DEAL).is_success
    read_at = playing.post("/disputes", {"boompje": 1, "reason": "Not played"})["position"]
    assert playing.send(*RESEAT).is_success
    assert playing.refused(*write(), read_at=read_at) == (409, "changed_since")
    assert "read_at" in playing.expect(400, *write(read_at=read_at))["detail"]
    assert playing.send(*write(), read_at=playing.get()["position"]).is_success
