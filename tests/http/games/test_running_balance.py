"""Many evenings, settled together."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.http.games.steps import (
    EXAMPLE,
    PASSED,
    A,
    B,
    C,
    D,
    amounts,
    balances,
    bid,
    boston,
    correct,
    kratzen,
    played,
    random_bid,
    random_play,
    start,
    transfer,
)

WHY = {"reason": "Zu früh"}
# Each evening leaves A on −480, B on 250, C on −550 and D on 780.
TOGETHER = [transfer(A, B, 500), transfer(A, D, 460), transfer(C, D, 1100)]


def finished(game):
    game.post("/finish", {})
    return game


def outstanding(totals):
    return {row["member"]: row["outstanding"] for row in totals["totals"] if row["outstanding"]}


def settled(club):
    return [game["settled"] for game in club.get("/kratzen")["kratzen"]]


def card(club, member):
    return club.using(club.post("/tokens", {"role": "member", "member": member})["token"])


@pytest.fixture
def games(club):
    return [finished(kratzen(club, *EXAMPLE, slug=slug)) for slug in ("eins", "zwei")]


@pytest.fixture
def totals(club, games):
    return club.at("/totals/kratzen")


def pay_all(totals):
    for one in totals.get()["transfers"]:
        totals.post("/payments", one)


@pytest.mark.storage
def test_all_finished_games_are_settled_at_once_and_none_asks_again(club, games, totals):
    kratzen(club, *EXAMPLE, slug="offen")
    assert totals.get()["transfers"] == TOGETHER
    for done, role in enumerate(["scorer", "kassier", "board"]):
        assert settled(club) == [False, False, False]
        assert totals.as_role(role).post("/payments", TOGETHER[done])["transfers"] == TOGETHER[done + 1 :]
        assert totals.refused("POST", "/payments", TOGETHER[done]) == (409, "no_such_transfer")
        for game in games:
            assert game.get()["transfers"] == []
            assert game.refused("POST", "/payments", transfer(C, D, 550)) == (409, "no_such_transfer")
    assert (outstanding(totals.get()), settled(club)) == ({}, [True, True, False])
    assert amounts(games[0].get()["carried"]) == {A: -480, B: 250, C: -550, D: 780}

    club.post("/kratzen/offen/finish", {})
    totals.post("/payments", transfer(C, D, 50))
    assert settled(club) == [True, True, False]


def test_a_part_leaves_the_rest_and_the_same_part_again_is_asked_about(totals):
    part = transfer(C, D, 100)
    tried = totals.post("/payments", part, dry_run=True)
    assert totals.get()["paid"] == []
    stored = totals.post("/payments", part)
    assert tried["transfers"] == stored["transfers"] == [*TOGETHER[:2], transfer(C, D, 1000)]
    assert totals.refused("POST", "/payments", part) == (409, "needs_confirmation")
    assert outstanding(totals.post("/payments", part, accept="booked_before"))[C] == -900


def test_a_part_that_a_game_has_ticked_off_is_asked_about(club, games, totals):
    paid = transfer(C, D, 550)
    for slug in ("drei", "vier"):
        finished(kratzen(club, *EXAMPLE, slug=slug))
    games[0].post("/payments", paid)
    assert totals.refused("POST", "/payments", paid) == (409, "needs_confirmation")
    assert outstanding(totals.get())[C] == -1650
    assert not totals.post("/payments", transfer(C, D, 500), dry_run=True).get("warnings")
    assert [one["code"] for one in totals.post("/payments", paid, dry_run=True)["warnings"]] == ["booked_before"]
    games[0].expect(200, "DELETE", "/payments/1")
    assert outstanding(totals.post("/payments", paid))[C] == -1650
    assert games[0].refused("POST", "/payments", paid) == (409, "no_such_transfer")


@pytest.mark.parametrize(
    ("paid", "refusal"),
    [
        (transfer(C, D, 1101), (409, "no_such_transfer")),
        (transfer(D, C, 5), (409, "no_such_transfer")),
        (transfer(C, 99, 5), (409, "no_such_transfer")),
        (transfer(C, D, 0), (422, "out_of_range")),
        (transfer(C, D, -5), (422, "out_of_range")),
    ],
)
def test_what_is_no_part_of_a_transfer_is_refused_and_carries_nothing_over(games, totals, paid, refusal):
    assert totals.refused("POST", "/payments", paid) == refusal
    assert games[0].get()["carried"] == []


def test_a_retry_and_a_second_phone_pay_once_and_another_transfer_goes_through(totals):
    seen, once = totals.get()["position"], {"Idempotency-Key": "part-of-a-transfer"}
    first, again = (totals.post("/payments", transfer(C, D, 550), headers=once) for _ in range(2))
    assert first == again
    assert totals.refused("POST", "/payments", transfer(C, D, 550), read_at=seen) == (409, "changed_since")
    assert outstanding(totals.post("/payments", TOGETHER[0], read_at=seen)) == {A: -460, C: -550, D: 1010}


@pytest.mark.storage
def test_of_phones_that_pay_at_one_moment_one_is_taken(totals):
    with ThreadPoolExecutor(4) as phones:
        sent = phones.map(lambda _: totals.send("POST", "/payments", TOGETHER[2]).status_code, range(4))
    assert sorted(sent) == [201, 409, 409, 409]
    assert totals.get()["transfers"] == TOGETHER[:2]


def test_a_payment_is_taken_back_once(club, totals):
    pay_all(totals)
    for _ in range(2):
        assert totals.expect(200, "DELETE", "/payments/2")["transfers"] == [TOGETHER[1]]
    assert settled(club) == [False, False]
    assert totals.refused("DELETE", "/payments/4") == (404, "not_found")
    assert club.refused("DELETE", "/totals/boston/payments/1") == (404, "not_found")


def test_a_correction_adds_only_its_own_difference(club, games, totals):
    pay_all(totals)
    correct(games[0], "replace_line", line=3, entry=played(D, won=[D, B]))
    assert totals.get()["transfers"] == games[0].get()["transfers"] == [transfer(A, B, 465)]
    assert settled(club) == [False, True]
    games[0].post("/payments", transfer(A, B, 465))
    assert totals.get()["transfers"] == []


def test_a_reopened_game_asks_for_nothing_until_it_is_finished_and_then_for_what_is_new(games, totals):
    pay_all(totals)
    games[0].post("/reopen", WHY)
    games[0].post("/deals", played(A, won=[A]))
    assert (totals.get()["transfers"], outstanding(totals.get())) == ([], {})
    games[0].post("/finish", {})
    assert totals.get()["transfers"] == [transfer(one, A, 50) for one in (B, C, D)]


def test_a_merge_takes_debts_and_payments_along_and_its_undo_brings_them_back(club, totals):
    finished(kratzen(club, played(D, won=[D]), players=[5, D], slug="drei"))
    totals.post("/payments", transfer(C, D, 1000))
    before = outstanding(totals.get())
    assert before == {A: -960, B: 500, C: -100, D: 610, 5: -50}
    club.post(f"/members/{C}/merge", {"into": 5} | WHY)
    assert outstanding(totals.get()) == {A: -960, B: 500, D: 610, 5: -150}
    club.post(f"/members/{C}/unmerge", WHY)
    assert outstanding(totals.get()) == before


def test_an_erased_member_keeps_their_debt_without_a_name(club, totals):
    totals.post("/payments", transfer(C, D, 100))
    club.patch(f"/members/{C}", {"retired": True})
    club.post(f"/members/{C}/erase")
    assert f"Speler {C}" not in totals.send("GET").text + club.send("GET", "/events").text
    pay_all(totals)
    assert outstanding(totals.get()) == {}


def test_a_card_has_its_holders_games_and_balance_and_no_others(club, games, totals):
    club.post("/kratzen", {"id": "andere", "players": [B, 5], "name": "Im Rössli"})
    totals.post("/payments", transfer(A, B, 100))
    correct(games[0], "insert_line", entry=PASSED, before=1)
    correct(games[0], "undo", correction=1)
    mine, other = card(club, C), card(club, 5)

    assert [game["id"] for game in mine.get("/kratzen")["kratzen"]] == ["eins", "zwei"]
    own = mine.get("/totals/kratzen")
    assert (outstanding(own), len(own["totals"]), own["games"]) == ({C: -1100}, 1, 2)
    assert (own["transfers"], own["paid"]) == ([TOGETHER[2]], [])
    assert balances(mine.get("/kratzen/eins"))[C] == -550
    assert other.get("/kratzen/andere")["name"] == other.get("/kratzen")["kratzen"][0]["name"] == "Im Rössli"
    assert other.get("/totals/kratzen")["transfers"] == []
    for path in ("", "/lines", "/ledger.csv", "/events", "/events/live"):
        assert mine.refused("GET", f"/kratzen/andere{path}") == (403, "wrong_role")
    assert mine.refused("GET", "/kratzen", after="andere") == (422, "unknown_game")
    assert mine.refused("GET", "/kratzen/eins/corrections") == (403, "wrong_role")
    assert mine.refused("POST", "/totals/kratzen/payments", TOGETHER[2]) == (403, "wrong_role")


def test_a_game_is_given_a_date_and_another(club):
    new = {"id": "alt", "players": [A, B, C, D]}
    assert club.refused("POST", "/boston", new | {"date": "0026-03-06"}) == (422, "out_of_range")
    assert club.post("/boston", new | {"date": "2026-03-06"})["date"] == "2026-03-06"
    assert club.post("/boston", new | {"id": "neu", "date": "2026-03-13"})["warnings"] == []
    club.patch("/boston/alt", {"date": "2026-02-27"})
    assert [game["date"] for game in club.get("/boston")["boston"]] == ["2026-02-27", "2026-03-13"]


def test_bostons_file_names_the_contract_and_who_played_it(club):
    game = boston(club, bid("demande_acceptee", [A, C], 8))
    heading, first, *_ = game.send("GET", "/ledger.csv").text.splitlines()
    assert heading.endswith(",contract,declarers")
    assert first.endswith(',Demande acceptée,"Speler 1, Speler 3"')


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_payments_and_corrections_ends_at_zero(club, seed):
    """The test keeps its own purses. In the end each player must hold exactly what they won."""
    random, kind = Random(seed), ("kratzen", "boston")[seed % 2]
    deal, totals = (random_play, random_bid)[seed % 2], club.at(f"/totals/{kind}")
    games, paid = [], {}

    def pay(place, one):
        answer = place.post("/payments", one, accept="booked_before")
        paid[place.path, answer["paid"][-1]["payment"]] = (place, one)
        return answer

    def purses():
        held = Counter()
        for _, one in paid.values():
            held.update({one["from"]: -one["amount"], one["to"]: one["amount"]})
        return {member: amount for member, amount in held.items() if amount}

    for step in range(40):
        act = (
            random.choice(["play", "correct", "reopen", "game", "whole", "part", "part", "back"])
            if step > 1
            else "play"
        )
        if act == "play":
            seats = random.sample(range(1, 8), 4)
            games.append(finished(start(club, kind, [deal(random, seats) for _ in range(2)], seats, f"g{step}")))
        ledger, listed = (game := random.choice(games)).get(), totals.get()["transfers"]
        if act == "correct":
            correct(game, "insert_line", before=1, entry=deal(random, ledger["players"]))
        elif act == "reopen":
            game.post(*(("/reopen", WHY) if ledger["status"] == "finished" else ("/finish", {})))
        elif act == "game" and ledger["transfers"]:
            pay(game, random.choice(ledger["transfers"]))
        elif act in ("whole", "part") and listed:
            one = random.choice(listed)
            amount = one["amount"] if act == "whole" else random.randint(1, one["amount"])
            left = [other | {"amount": other["amount"] - amount * (other == one)} for other in listed]
            assert pay(totals, one | {"amount": amount})["transfers"] == [other for other in left if other["amount"]]
        elif act == "back" and paid:
            key = random.choice(list(paid))
            paid.pop(key)[0].expect(200, "DELETE", f"/payments/{key[1]}")

    won = Counter()
    for game in games:
        won.update(balances(game.post("/finish", {}) if game.get()["status"] == "open" else game.get()))
    listed = totals.get()["transfers"]
    assert not {one["from"] for one in listed} & {one["to"] for one in listed}
    for one in random.sample(listed, len(listed)):
        pay(totals, one)
    assert purses() == {member: amount for member, amount in won.items() if amount}
    assert (totals.get()["transfers"], outstanding(totals.get())) == ([], {})
    assert [game.get()["transfers"] for game in games] == [[]] * len(games)
