"""Any bank's file is read right, or asked about."""

import datetime as dt
from random import Random

import pytest

from api.imports.bank.reading import read_bank_file
from domain.core.refusals import Flawed
from domain.core.uploads import Choices
from tests.support.bank_files import IBAN, Move, coda
from tests.support.bank_layouts import FORMATS, camt, mt940, random_moves, sample, write

DAY = dt.date(2026, 10, 5)
ODILE, DUTCH, GERMAN, BELGIAN = "Odile Verbruggen", "NL85TEST0000112233", "DE12999999990000112233", "BE66999000123443"


def read(content, **columns):
    """`columns` are meanings with their labels."""
    content = content.encode() if isinstance(content, str) else content
    return read_bank_file(content, Choices(columns={label: meaning for meaning, label in columns.items()}))


def outcome(content, **columns):
    """The amounts, and the codes of what is wrong or asked."""
    file = read(content, **columns)
    codes = [one.code for one in (*file.flaws, *file.cautions) if one.code != "row_skipped"]
    return [row.amount for row in file.rows], codes


@pytest.mark.parametrize("format", FORMATS)
def test_reading_gives_back_what_was_written(format):
    for seed in range(150 if format == "csv" else 25):
        rng = Random(seed)
        moves, opening = random_moves(rng, rng.randint(1, 12)), rng.randint(-50_000, 500_000)
        written = write(rng, moves, opening, format=format)
        file, case = read(written.content), (seed, written.content[:2000])
        assert sorted(
            (x.date, x.amount, x.counterparty, x.counterparty_account, x.references) for x in file.rows
        ) == sorted((x.date, x.amount, x.name, x.account, (x.digits,) if x.digits else ()) for x in moves), case
        assert sorted(x.message for x in file.rows if not x.references) == sorted(
            x.message for x in moves if not x.digits
        ), case
        assert (file.flaws, file.accounts, file.currencies - {"EUR"}) == ([], {IBAN}, set()), case
        assert {one.code for one in file.cautions} <= {"row_skipped"}, case
        ends = (moves[0].date - dt.timedelta(1), opening), (moves[-1].date, opening + sum(x.amount for x in moves))
        assert (file.opening, file.closing) == (ends if written.has_balances else (None, None)), case


@pytest.mark.parametrize(
    ("name", "amounts", "payer", "account", "closing"),
    [
        ("sign-unheaded.csv", [-4000, 1500], ODILE, None, 97500),
        ("refund-in-debit.csv", [-2400, -800, 600], "", None, 97400),
        ("pending-1.csv", [1500], ODILE, GERMAN, None),
        ("pending-2.csv", [-4000, 1500], ODILE, GERMAN, None),
        ("second-payer-1.csv", [1500], ODILE, GERMAN, None),
        ("second-payer-2.csv", [1500], "Wannes Tielemans", GERMAN, None),
        ("booking-date-1.xlsx", [1500], ODILE.upper(), BELGIAN, None),
        ("booking-date-2.cod", [1500], ODILE.upper(), BELGIAN, 101500),
        ("francs.csv", [-4000, 1500], "", "CH5899999000000112233", 97500),
        ("other-account.csv", [-6210], "Supermarkt", "NL45TEST0000445566", 41000),
        ("payer-as-own.csv", [1500, 1500], ODILE, GERMAN, None),
        ("notice-row.csv", [1500], ODILE.upper(), BELGIAN, None),
        ("ref-detail.csv", [1500], "WANNES TIELEMANS", BELGIAN, None),
        ("name-ing-nl.csv", [1500], ODILE, DUTCH, 101500),
        ("heading-buchung.csv", [-4000, 1500], ODILE, GERMAN, 97500),
        ("two-references.csv", [3000], "Verbruggen-Tielemans", None, None),
        ("returned.csv", [1500, -1500], "Greet Haesaert", None, None),
        ("camt053.xml", [1500, -4000], "Dorpshuis", DUTCH, 97500),
        ("mt940.sta", [1500, -4000], "Dorpshuis", DUTCH, 97500),
        ("coda-blank-structure.cod", [1500], ODILE.upper(), BELGIAN, 101500),
    ],
)
def test_a_sample_needs_no_choices(name, amounts, payer, account, closing):
    file = read(sample(name))
    assert outcome(sample(name)) == (amounts, [])
    assert (file.rows[-1].counterparty, min(file.accounts, default=None)) == (payer, account)
    assert (file.closing and file.closing[1]) == closing


@pytest.mark.parametrize("text", ["1.250", "1,234", "1 5", "15-", "1.25.0", "--5", "(-5)", "€", "1,2,3"])
def test_an_amount_is_not_guessed(text):
    assert outcome(f"Datum;Bedrag\n5/10/2026;{text}\n") == ([], ["not_an_amount"])


def test_a_list_without_headings_loses_no_row():
    assert outcome(sample("no-headings-tab.tab")) == ([], ["missing_column"] * 2)
    assert outcome(sample("no-headings-tab.tab"), date="C", amount="G") == ([1500, 1500, -4000], [])
    file = read(b"Mijn rekening\n" + sample("no-headings-tab.tab"), date="C", amount="G", balance="E", details="H")
    assert [row.counterparty for row in file.rows] == ["O VERBRUGGEN", "W TIELEMANS", "DORPSHUIS"]
    assert (file.closing[1], file.currencies) == (99000, {"EUR"})


def test_the_booking_date_counts_and_the_others_are_kept():
    (row,) = read(sample("booking-date-1.xlsx")).rows
    assert (row.date, row.other_dates) == (dt.date(2026, 10, 6), (dt.date(2026, 10, 4),))


def test_every_reference_in_a_rows_text_is_kept_but_no_account_number():
    assert read(sample("two-references.csv")).rows[0].references == ("481300000169", "481300000270")
    assert read(sample("ref-detail.csv")).rows[0].references == ("218200000237",)
    row = "Datum;Bedrag;Tegenrekening;Wat\n5/10/2026;1;999-0004455-63;zie 481/3000/00169\n"
    assert read(row).rows[0].references == ("481300000169",)


@pytest.mark.parametrize(
    ("text", "amounts", "asked"),
    [
        ("Datum;Bedrag\n5/10/2026;40,00 S\n6/10/2026;15,00H\n", [-4000, 1500], []),
        ("Datum;Bedrag;Soort\n5/10/2026;40,00;U\n6/10/2026;15,00;O\n", [4000, 1500], ["column_doubtful"]),
        ("Datum;Bedrag;Saldo\n5/10/2026;15,00;115,00\n6/10/2026;40,00;75,00\n", [1500, 4000], ["not_a_direction"]),
        ("Datum;Debet;Credit\n5/10/2026;24;\n6/10/2026;8;\n7/10/2026;-6;\n", [-2400, -800, 600], ["column_doubtful"]),
        ("Datum;Debet;Credit;Saldo\n5/10/2026;-24;;76\n6/10/2026;6;;82\n", [-2400, 600], []),
        ("Datum;Bedrag;Eraf\n5/10/2026;15,00;\n6/10/2026;;40,00\n", [1500], ["empty_cell"]),
        ("Datum;Bedrag;Mededeling\n5/10/2026;15,00;saldo\n", [1500], ["column_doubtful"]),
        ("Datum;Bedrag;Mededeling\n5/10/2026;15,00;x\n6/10/2026;9,00;Eindsaldo\n", [1500], ["column_doubtful"]),
        ("Beginsaldo;10,00\nDatum;Bedrag\n5/10/2026;15,00\nEindsaldo;30,00\n", [1500], ["rows_missing"]),
        ("4/10/2026;9,00\nDatum;Bedrag\n5/10/2026;15,00\n", [1500], ["rows_missing"]),
        ("Date,Amount\n10/05/2026,15.00\n", [1500], ["date_order"]),
        ("Datum;Bedrag\n10/05/2026;1\n10/06/2026;2\n", [100, 200], ["date_order"]),
        ("Datum;Bedrag;Af Bij\n5/10/2026;1;Bij\n6/10/2026;2;\n", [100, 200], ["column_doubtful"]),
        ("Datum;Bedrag;Soort\n5/10/2026;1;D\n6/10/2026;-2;D\n", [-100, -200], ["column_doubtful"]),
        ("Datum;Bedrag;Naam;Mededeling\n32/10/2026;1;Anna;saldo\n;2;Anna;saldo\n", [], ["not_a_date", "empty_cell"]),
        ("Datum;Bedrag;Type\n5/10/2026;15;Bijschrijving\n6/10/2026;40;Afschrijving\n", [1500, -4000], []),
        ("Datum;Betrag;Art\n5.10.2026;15;Eingang\n6.10.2026;40;Ausgang\n", [1500, -4000], []),
        ("Datum;Betrag;Buchungstext\n5.10.2026;15;Zins\n6.10.2026;4;Lastschrift\n", [1500, 400], ["column_doubtful"]),
        (
            "Datum;Bedrag;Soort\n5/10/2026;1;Entrata\n6/10/2026;2;Uscita\n7/10/2026;3;Uscita\n",
            [100, 200, 300],
            ["column_doubtful"],
        ),
        ("Datum;Name;Betrag;Text;IBAN\n5.10.2026;Anna;15;;\nKontostand;7.10.2026;;975,00;EUR\n", [1500], []),
        ("Datum;Bedrag\noffen;-9,00\n5/10/2026;15,00\n", [1500], []),
    ],
)
def test_what_is_not_proved_is_asked(text, amounts, asked):
    assert outcome(text) == (amounts, asked)


@pytest.mark.parametrize("said", ["/TRTP/SEPA/NAME/O VERBRUGGEN/REMI/lidgeld", "Empfänger: O VERBRUGGEN Kto/IBAN: 12"])
def test_a_name_is_found_in_the_description(said):
    assert read(f"Datum;Bedrag;Omschrijving\n5/10/2026;15;{said}\n").rows[0].counterparty == "O VERBRUGGEN"


def test_dates_that_can_only_have_the_month_first():
    assert read("Date,Amount\n10/05/2026,1.00\n10/13/2026,2.00\n").rows[0].date == DAY


@pytest.mark.parametrize("top", ["Datum;Bedrag CHF", "Datum;Betrag (CHF)", "Währung:;CHF\nDatum;Betrag"])
def test_a_currency_in_or_above_the_headings_counts(top):
    assert read(f"{top}\n5/10/2026;15\n").currencies == {"CHF"}


def test_an_iban_that_may_be_the_payers_is_not_taken_for_the_clubs():
    file = read(f"Datum;Betrag;Name;IBAN\n5.10.2026;15;Anna;{DUTCH}\n")
    assert (file.accounts, file.rows[0].counterparty_account) == (set(), DUTCH)


def test_all_that_coda_allows_is_read():
    head, old, move, *rest, tail = coda([Move(DAY, 1500, "Anna")]).decode().splitlines()
    total = move[:47] + "0000002" + move[54:]
    details = [f"{move[:6]}000{nth}{move[10:53]}{kind}{move[54:]}" for nth, kind in ((1, 7), (2, 9))]
    records = [head[:14] + "00" + head[16:], old, total, *rest[:2], *details, rest[2], tail[:16] + "000007" + tail[22:]]
    assert outcome("\r\n".join(records)) == ([1500], [])


@pytest.mark.parametrize("writer", [camt, mt940])
def test_a_statement_must_be_whole_and_add_up(writer):
    whole = writer(Random(1), [([Move(DAY, 1500, "Anna"), Move(DAY, -900, "Zaal")], 0)])
    wrong = read(whole.replace(b"15.00", b"16.00").replace(b"15,00", b"16,00"))
    assert ([one.code for one in wrong.cautions], wrong.closing) == (["rows_missing"], None)
    with pytest.raises(Flawed) as refused:
        read(whole[:-40])
    assert refused.value.flaws[0].code == "unreadable_file"


def test_xml_with_entities_is_refused():
    declared = sample("camt053.xml").replace(b"<Document", b'<!DOCTYPE Document [<!ENTITY a "b">]><Document')
    with pytest.raises(Flawed):
        read(declared.replace(b"contributie", b"&a;"))


def test_transfers_that_camt_books_as_one_total_are_each_somebodys():
    def part(euros):
        return b'<TxDtls><Amt Ccy="EUR">%d</Amt></TxDtls>' % euros

    batch = sample("camt053.xml").replace(b"<TxDtls>", part(10) + b'<TxDtls><Amt Ccy="EUR">5</Amt>', 1)
    assert outcome(batch) == ([1000, 500, -4000], [])
