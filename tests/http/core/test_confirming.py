"""What would count twice, or was perhaps misread, is stored only once it is accepted."""

import ast
from pathlib import Path

import pytest

from domain.core.cautions import ADVISORY, BLOCKING
from tests.http.imports.files import standings, typed
from tests.http.kas.steps import OCTOBER, SEPTEMBER, bank_csv, owed, seat
from tests.http.season.steps import column
from tests.support.bank_files import IBAN

ROOT = Path(__file__).parents[3]
FEE = {"members": [1], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER}
CARDS = {"amount": 900, "description": "Cards", "date": SEPTEMBER}
TROEL = {"kind": "troel_unannounced", "players": [2]}
INSERTED = {"action": "insert_line", "boompje": 1, "entry": TROEL, "reason": "Forgotten"}
SHEETS, BANK = "/imports/sheets", "/imports/bank"


def table(day, scores=(12, -4, -8, 0)):
    return typed("datum;ronde;tafel;nummer;score", *(f"{day};1;1;{n};{one}" for n, one in enumerate(scores, 1)))


def statement(heading, *rows):
    return typed(f"Rekeningnummer;Datum;Bedrag;{heading}", *(f"{IBAN};{row}" for row in rows))


def blocking(answer):
    return [one["code"] for one in answer["warnings"] if one["blocks"]]


@pytest.fixture
def begun(club, season):
    """A season with one of each thing that the slips repeat."""
    club.put("/bank-account", {"iban": IBAN, "holder": "De Troef"})
    seat(season).post("/penalties", TROEL)
    season.post(SHEETS, table(OCTOBER))
    season.post("/charges", FEE)
    season.post("/kas/expenses", CARDS | {"method": "transfer"})
    season.post("/kas/counts", {"counted": 0, "date": OCTOBER})
    return season


SLIPS = [
    ("penalty_twice", "/boompjes/1/penalties", TROEL),
    ("penalty_twice", "/boompjes/1/lines", {"lines": [{"key": "a", "entry": TROEL}]}),
    ("penalty_twice", "/corrections", INSERTED),
    ("charged_before", "/charges", FEE),
    ("booked_before", "/kas/expenses", CARDS | {"method": "transfer"}),
    ("same_results", SHEETS, table("2026-11-23")),
    ("all_scores_zero", SHEETS, table("2026-11-23", (0, 0, 0, 0))),
    ("date_order", SHEETS, b"date,round,number,points\n01/04/2027,1,1,6\n"),
    ("column_doubtful", SHEETS, typed("nummer;23/11/2026;;", "1;3;3;6", "2;1;2;3")),
    ("column_doubtful", SHEETS, typed("nummer;23/11/2026;3O/11/2026", "1;3;6", "2;1;3")),
    ("column_doubtful", SHEETS, typed("datum;ronde;nummer;punten;damez", "23/11/2026;1;1;10;2")),
    ("account_unchecked", BANK, b"Datum;Bedrag\n26/10/2026;10,00\n"),
    ("rows_missing", BANK, statement("Saldo", "26/10/2026;10,00;10,00", "27/10/2026;5,00;99,00")),
    ("bank_number_twice", BANK, statement("Volgnummer", *["26/10/2026;10,00;2026-0001"] * 2)),
]


@pytest.mark.parametrize(("code", "path", "body"), SLIPS, ids=[code + path for code, path, _ in SLIPS])
def test_a_slip_is_shown_by_a_dry_run_refused_and_stored_once_accepted(begun, code, path, body):
    position = begun.get()["position"]
    assert blocking(begun.post(path, body, dry_run=True)) == [code]
    for query in ({}, {"accept": "champion_twice"}):
        refusal = begun.expect(409, "POST", path, body, **query)
        assert (refusal["code"], blocking(refusal)) == ("needs_confirmation", [code])
    assert begun.get()["position"] == position
    assert blocking(begun.post(path, body, accept=f"champion_twice,{code}")) == [code]
    assert begun.get()["position"] > position


def test_nobodys_points_debt_or_score_doubles_by_default(begun):
    for _, path, body in SLIPS:
        begun.send("POST", path, body)
    assert standings(begun)[1] == ("10", 1, 0)
    assert owed(begun) == {1: 1500}
    assert column(begun.get("/boompjes/1")["seats"], "score") == [5, -15, 5, 5]


def test_every_blocking_code_must_be_accepted_and_no_other(season):
    rows = "26/08/2026;10,00;10,00", "27/10/2026;10,00;99,00"
    file = "\n".join(["Datum;Bedrag;Saldo", *rows, ""]).encode()
    refusal = season.expect(409, "POST", BANK, file, accept="rows_missing")
    codes = {one["code"]: one["blocks"] for one in refusal["warnings"]}
    assert codes == {"account_unchecked": True, "rows_missing": True, "other_season": False}
    assert "“accept=account_unchecked,rows_missing”" in refusal["detail"]
    season.post(BANK, file, accept=["account_unchecked", "rows_missing"])


@pytest.mark.storage
def test_one_idempotency_key_serves_the_question_the_answer_and_their_retries(begun):
    once = {"Idempotency-Key": "second fee"}
    assert begun.refused("POST", "/charges", FEE, headers=once) == (409, "needs_confirmation")
    stored = begun.post("/charges", FEE, headers=once, accept="charged_before")
    assert begun.post("/charges", FEE, headers=once, accept="charged_before") == stored
    assert begun.post("/charges", FEE, headers=once) == stored
    assert owed(begun) == {1: 3000}


def test_a_warning_that_stays_on_a_sheet_stops_no_later_write(begun):
    begun.post("/boompjes/1/penalties", TROEL, accept="penalty_twice")
    assert blocking(begun.post("/boompjes/1/penalties", TROEL | {"players": [3]})) == ["penalty_twice"]
    begun.post("/corrections", INSERTED | {"entry": TROEL | {"players": [4]}})


def test_a_file_that_adds_nothing_needs_no_confirming(season):
    file = bank_csv((OCTOBER, 700, "Gever", ""), account="")
    season.post(BANK, file, accept="account_unchecked")
    assert season.post(BANK, file)["added"] == 0


def test_every_warning_in_the_source_is_listed_once_as_blocking_or_not():
    given = {
        call.args[0].value
        for package in ("api", "service", "projections", "domain")
        for path in (ROOT / package).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "attr", getattr(call.func, "id", None)) in ("warn", "Caution")
        and isinstance(call.args[0], ast.Constant)
    }
    # The pages' own question never reaches the API.
    listed = [*BLOCKING, *ADVISORY, "question"]
    assert sorted(given) == sorted(listed), "list it in domain/core/cautions.py"


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/payments", {"member": 1, "amount": 1500}),
        ("/payments", {"member": 1, "amount": 500}),
        ("/payments/batch", {"payments": [{"member": 1, "amount": 1500}]}),
        ("/refunds", {"member": 2, "amount": 100}),
        ("/waivers", {"member": 1, "amount": 100, "reason": "Ill"}),
    ],
)
def test_a_members_money_that_is_sent_twice_counts_once(season, path, body):
    season.post("/charges", FEE)
    season.post("/payments", {"member": 2, "amount": 500, "date": SEPTEMBER})
    season.post(path, body | {"date": SEPTEMBER})
    once = owed(season)
    assert blocking(season.expect(409, "POST", path, body | {"date": SEPTEMBER})) == ["booked_before"]
    assert owed(season) == once


def test_the_same_cash_for_the_next_debt_is_not_asked_about(season):
    for _ in range(2):
        season.post("/charges", FEE, accept="charged_before")
        assert season.post("/payments", {"member": 1, "amount": 1500, "date": SEPTEMBER})["still_owed"] == 0
