"""One step takes a whole import of a bank's file back, and leaves all else as it was."""

import datetime as dt
from random import Random

import pytest

from tests.http.kas.steps import IBAN, NOVEMBER, OCTOBER, SEPTEMBER, bank_csv, findings, owed, pay, purses

PRIVATE = "BE71096123456769"
SURE = {"accept": "account_unchecked"}


@pytest.fixture
def kas(season):
    season.post("/kas/opening", {"cash": 0, "bank": 20000})
    season.post("/charges", {"members": [1, 2, 3], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER})
    return season.as_role("kassier")


def fee(season, member, date=OCTOBER, amount=1500):
    return date, amount, "Speler", season.get(f"/members/{member}/statement")["reference"]


def take(season, *rows, **file):
    return season.post("/imports/bank", bank_csv(*rows, **file), **SURE)


def undo(season, number, **options):
    answer = season.expect(200, "DELETE", f"/imports/bank/{number}", **options)
    return [one["code"] for one in answer.get("warnings", [])]


def at_bank(season):
    bank = season.get("/bank")
    return sorted(one["amount"] for one in bank["movements"]), [one["found"] for one in bank["balances"]]


def test_a_private_statement_is_asked_about_and_leaves_no_word_once_it_is_undone(kas):
    private = bank_csv(
        (OCTOBER, -900, "Geheime Apotheek", ""), (OCTOBER, -70, "X", "Geheim"), account=PRIVATE, opening=5
    )
    own = bank_csv(fee(kas, 1), (OCTOBER, -900, "", ""), opening=20000)
    question = kas.expect(409, "POST", "/imports/bank", private)
    assert f"Is {PRIVATE} the club's account?" in question["detail"]
    made = kas.post("/imports/bank", private, **SURE)
    kas.post("/bank/movements/1/book", {"description": "Geheime pillen"})
    kas.post("/bank/movements/2/set-aside", {"reason": "Geheim gehouden"})
    assert "undo their import first" in kas.expect(422, "POST", "/imports/bank", own)["detail"]

    undo(kas, made["import"], dry_run=True)
    assert "Geheime Apotheek" in kas.send("GET", "/bank").text
    assert undo(kas, made["import"]) == []
    assert (at_bank(kas), purses(kas)) == (([], []), (0, 20000))
    for path, query in (("/events", {}), ("/audit", {}), ("/kas", {}), ("/bank", {"as_of": made["position"]})):
        text = kas.send("GET", path, **query).text
        assert [word for word in ("Geheim", PRIVATE) if word in text] == []
    assert kas.refused("GET", "/bank/movements/1") == (404, "not_found")
    assert kas.refused("POST", "/bank/movements/2/reopen") == (404, "not_found")
    assert kas.refused("DELETE", "/imports/bank/1") == (409, "already_undone")
    assert kas.refused("DELETE", "/imports/bank/2") == (404, "not_found")

    assert kas.refused("POST", "/imports/bank", own) == (409, "needs_confirmation")
    right = kas.post("/imports/bank", own, **SURE)
    assert (right["import"], right["added"], owed(kas)) == (2, 2, {2: 1500, 3: 1500})
    kas.post(f"/bank/movements/{right['movements'][0]['movement']}/book", {"description": "Kaarten"})
    assert (findings(kas), kas.post("/imports/bank", own)["import"]) == ([], None)
    assert [one["code"] for one in kas.get("/audit")["taken_out"]] == ["import_undone", "entry_reversed"]


def test_another_accounts_movement_does_not_keep_the_clubs_own_out(club, kas):
    costs = OCTOBER, -900, "", "Kosten"
    private = take(kas, costs, account=PRIVATE)
    club.put("/bank-account", {"iban": IBAN})
    assert take(kas, costs)["added"] == 1
    undo(kas, private["import"])
    assert at_bank(kas) == ([-900], [])


def test_a_payment_that_a_new_account_lists_again_is_not_booked_twice(club, kas):
    take(kas, fee(kas, 1), account=PRIVATE)
    club.put("/bank-account", {"iban": IBAN})
    assert (take(kas, fee(kas, 1))["added"], purses(kas)) == (0, (0, 21500))


def test_what_the_kassier_typed_stays_and_the_same_file_goes_in_whole_again(kas):
    pay(kas, 2, 1500, OCTOBER, method="transfer")
    kas.post("/bank/balances", {"balance": 21500, "date": OCTOBER})
    rows = fee(kas, 1), fee(kas, 2)
    made, once = take(kas, *rows, opening=20000), {"Idempotency-Key": "undo"}
    assert kas.refused("DELETE", "/imports/bank/1", read_at=made["position"] - 2) == (409, "changed_since")
    assert undo(kas, 1, headers=once) == undo(kas, 1, headers=once) == []
    assert (at_bank(kas), owed(kas), findings(kas)) == (([], [21500]), {1: 1500, 3: 1500}, [])
    again = take(kas, *rows, opening=20000)
    assert [one["status"] for one in again["movements"]] == ["matched", "booked"]
    assert (at_bank(kas), owed(kas), findings(kas)) == (([1500, 1500], [23000]), {3: 1500}, [])


def test_a_file_that_only_gave_a_balance_is_undone_too(kas):
    take(kas, fee(kas, 1))
    undo(kas, take(kas, fee(kas, 1), opening=20000)["import"])
    assert (at_bank(kas), owed(kas)) == (([1500], []), {2: 1500, 3: 1500})


def test_a_payment_that_another_file_now_bears_out_stays(kas):
    (entry,) = kas.get(f"/bank/movements/{take(kas, fee(kas, 1))['movements'][0]['movement']}")["entries"]
    take(kas, (NOVEMBER, 1500, "Onbekend", ""))
    kas.post("/bank/movements/1/reopen")
    kas.post("/bank/movements/2/match", {"entries": [entry]})
    undo(kas, 1)
    assert (owed(kas), findings(kas)) == ({2: 1500, 3: 1500}, [])


def test_an_import_under_another_season_is_undone_from_here_and_the_auditors_see_it(club, kas):
    club.post("/seasons", {"id": "next", "start_year": 2027})
    take(club.at("/seasons/next"), fee(kas, 1), fee(kas, 2, NOVEMBER), opening=20000)
    take(kas, fee(kas, 2, NOVEMBER), fee(kas, 3, NOVEMBER), opening=21500)
    seen = kas.get("/audit")
    kas.post("/audit/sign-offs", {"auditors": "Jef en Rita"})
    there, here = (one["import"] for one in kas.get("/bank")["imports"])
    assert (here, sorted(undo(kas, there))) == (1, ["files_overlap", "period_signed"])
    assert (at_bank(kas), owed(kas)) == (([1500], [24500]), {1: 1500, 2: 1500})
    assert [one["bank"] for one in kas.get("/audit")["sign_offs"][0]["later_changes"]] == [0, -1500, -1500]
    assert kas.get("/audit", as_of=seen["position"]) == seen


@pytest.mark.parametrize("order", [1, -1])
def test_a_joint_transfer_and_its_return_are_undone_in_any_order_and_come_in_again(kas, order):
    for member in (1, 2):
        pay(kas, member, 1500, OCTOBER, method="transfer")
    both = f"{fee(kas, 1)[3]} {fee(kas, 2)[3]}"
    paid, back = (OCTOBER, 3000, "Speler", both), (NOVEMBER, -3000, "Speler", both)
    shares = {"members": [{"member": member, "amount": 1500} for member in (1, 2)]}
    for _ in range(2):
        first, second = take(kas, paid, fee(kas, 3), opening=20000), take(kas, paid, fee(kas, 3), back, opening=20000)
        kas.post(f"/bank/movements/{second['movements'][0]['movement']}/book", shares)
        assert (owed(kas), purses(kas), findings(kas)) == ({1: 1500, 2: 1500}, (0, 21500), [])
        for made in (first, second)[::order]:
            undo(kas, made["import"])
        assert (owed(kas), purses(kas), at_bank(kas)) == ({3: 1500}, (0, 23000), ([], []))


def test_columns_that_were_chosen_with_it_are_forgotten(kas):
    file = f"{IBAN}\nDatum;Een;Twee\n26/10/2026;9,00;12,00\n".encode()
    undo(kas, kas.post("/imports/bank", file, columns="Twee=amount", **SURE)["import"])
    assert kas.refused("POST", "/imports/bank", file, **SURE) == (422, "import_refused")


@pytest.mark.parametrize("seed", range(3))
def test_after_any_imports_and_undoings_the_whole_file_makes_the_book_equal_to_the_bank(club, kas, seed):
    club.post("/seasons", {"id": "next", "start_year": 2027})
    lot, seasons = Random(seed), [kas, club.at("/seasons/next")]
    rows = [fee(kas, lot.randint(1, 3), dt.date(2026, 10, day), lot.choice([100, 500])) for day in range(1, 13)]
    made = []
    for _ in range(10):
        if made and lot.random() < 0.4:
            undo(*made.pop(lot.randrange(len(made))))
        else:
            first, season = lot.randrange(len(rows)), lot.choice(seasons)
            part, before = rows[first : first + lot.randint(1, 6)], sum(row[1] for row in rows[:first])
            if number := take(season, *part, opening=20000 + before)["import"]:
                made.append((season, number))
        assert purses(kas)[1] == 20000 + sum(at_bank(kas)[0])
    last = take(kas, *rows, opening=20000)["import"]
    assert (at_bank(kas)[0], findings(kas)) == (sorted(row[1] for row in rows), [])
    for one in [*made, *([(kas, last)] if last else [])]:
        undo(*one)
    assert (at_bank(kas), owed(kas), purses(kas)) == (([], []), {1: 1500, 2: 1500, 3: 1500}, (0, 20000))
