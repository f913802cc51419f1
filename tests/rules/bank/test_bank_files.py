"""Reading what a bank gives out."""

import datetime as dt

import pytest

from api.imports.bank.reading import read_bank_file
from domain.core.refusals import Flawed
from domain.core.uploads import Choices
from projections.core.localizer import Localizer
from tests.http.imports.files import as_csv, as_xlsx
from tests.support.bank_files import BANKS, IBAN, PAYER, Move, belfius, bnp, coda, kbc

FIRST, SECOND = dt.date(2026, 10, 1), dt.date(2026, 10, 13)
MOVES = [
    Move(FIRST, 1500, "René Peeters", reference="+++012/3456/78939+++", number=1),
    Move(SECOND, -125_000, "Zaal De Kring", "Huur oktober", number=2),
    Move(SECOND, 60, "Anna Claes", "dames"),
    Move(SECOND, 60, "Anna Claes", "dames"),
]


def causes(content):
    try:
        flaws = read_bank_file(content).flaws
    except Flawed as refused:
        flaws = refused.flaws
    return [(flaw.row, Localizer().say(flaw.message)) for flaw in flaws]


def amounts(*cells):
    return [row.amount for row in read_bank_file(as_csv([["Datum", "Bedrag"], *([FIRST, x] for x in cells)])).rows]


@pytest.mark.parametrize("bank", BANKS)
def test_each_bank_gives_the_same_movements_in_its_own_order(bank):
    file = read_bank_file(BANKS[bank](MOVES, opening=300_000))
    rows = file.rows if bank == "CODA" else file.rows[::-1]
    assert [(row.date, row.amount, row.counterparty, row.counterparty_account, row.references) for row in rows] == [
        (move.date, move.amount, move.name, PAYER, (move.digits,) if move.digits else ()) for move in MOVES
    ]
    assert [row.message for row in rows[1:]] == ["Huur oktober", "dames", "dames"]
    assert [bool(row.bank_id) for row in rows] == [bank != "KBC", bank != "KBC", False, False]
    assert (file.accounts, file.currencies, file.cautions) == ({IBAN}, {"EUR"}, [])
    assert file.closing == (None if bank == "BNP Paribas Fortis" else (SECOND, 176_620))
    assert file.opening == ((dt.date(2026, 9, 30), 300_000) if bank in ("KBC", "CODA") else None)


@pytest.mark.parametrize("bank", BANKS)
def test_a_file_that_is_cut_off_is_refused(bank):
    whole = BANKS[bank](MOVES)
    for lost in (30, 90):
        ((_, cause),) = causes(whole[: -lost - 60 * (bank == "CODA")])
        assert "cut off" in cause


def test_a_file_that_is_cut_in_its_last_cell_is_refused_where_that_shows():
    assert "cut off" in causes(belfius(MOVES)[:-9])[0][1]
    assert "cut off" in causes(b"Datum;Bedrag\n1/10/2026;12,50\n2/10/2026;12")[0][1]
    assert len(read_bank_file(belfius(MOVES).rstrip()).rows) == 4


def test_a_coda_file_whose_totals_are_wrong_is_refused():
    assert "totals are wrong" in causes(coda(MOVES).replace(b"0000000000015000", b"0000000000016000"))[0][1]


def test_several_coda_statements_run_from_the_first_balance_to_the_last():
    file = read_bank_file(coda(MOVES[:1], 100) + coda(MOVES[2:], 1600))
    assert (file.opening[1], file.closing[1], file.cautions) == (100, 1720, [])
    assert [row.at.row for row in file.rows] == [3, 10, 13]
    assert [one.code for one in read_bank_file(coda(MOVES[:1], 100) + coda(MOVES[2:], 9)).cautions] == ["rows_missing"]


def test_a_refused_transfer_moved_no_money():
    file = read_bank_file(bnp([MOVES[0], MOVES[1]._replace(refused=True)]))
    assert ([row.amount for row in file.rows], [one.code for one in file.cautions]) == ([1500], ["row_skipped"])


def test_a_gap_in_the_running_balance_is_a_warning_and_gives_no_balance():
    lines = kbc(MOVES).split(b"\r")
    file = read_bank_file(b"\r".join(lines[:3] + lines[4:]))
    assert (file.closing, [one.code for one in file.cautions]) == (None, ["rows_missing"])


def test_a_reference_with_a_wrong_check_is_none():
    file = read_bank_file(kbc([MOVES[0]._replace(reference="012345678940")]))
    assert (file.rows[0].references, file.cautions[0].code) == ((), "reference_invalid")


def test_a_workbook_that_took_the_reference_for_a_number():
    rows = [["Datum", "Bedrag", "gestructureerde mededeling"], [FIRST, 15.1, 12345678939]]
    (row,) = read_bank_file(as_xlsx(rows)).rows
    assert (row.date, row.amount, row.references) == (FIRST, 1510, ("012345678939",))


def test_amounts_are_read_however_they_are_written_but_not_guessed():
    assert amounts("1.234,56", "1,234.56", "1 234,56 EUR", "+1'234.56") == [123_456] * 4
    assert amounts("-12,5", "12,50-", "(12.50)", "€ −12,50") == [-1250] * 4
    assert amounts("1.250", "3,10") == [125_000, 310]
    assert "“1.250” is not an amount" in causes(b"Datum;Bedrag\n1/10/2026;1.250\n")[0][1]
    assert "“1/10” is not a date" in causes(b"Datum;Bedrag\n1/10;5\n")[0][1]


def test_a_column_that_says_debit_or_credit_gives_the_sign():
    rows = [["Datum", "Af Bij", "Bedrag (EUR)"], ["20261001", "Af", "5,00"], ["20261001", "Bij", "7,00"]]
    file = read_bank_file(as_csv(rows))
    assert ([row.amount for row in file.rows], file.currencies) == ([-500, 700], {"EUR"})


def test_the_columns_of_another_bank_are_pointed_at():
    rows = [[f"Uittreksel {IBAN}"], ["Wanneer", "Wie", "Uit", "In"], [FIRST, "Zaal", "5,00", ""], [SECOND, "An", "", 7]]
    assert [column.label for column in read_bank_file(as_csv(rows, ";")).columns] == rows[1]
    columns = {"date": "Wanneer", "counterparty": "Wie", "debit": "Uit", "credit": "In"}
    file = read_bank_file(as_csv(rows, ";"), Choices(columns={label: meaning for meaning, label in columns.items()}))
    assert [(row.counterparty, row.amount) for row in file.rows] == [("Zaal", -500), ("An", 700)]
    assert (file.headings, file.accounts) == (columns, {IBAN})
