"""Banks' files through the API: what is refused, what is remembered, and whose payment a row becomes."""

from decimal import Decimal
from io import BytesIO
from itertools import count

import pytest
from segno.helpers import make_epc_qr

from tests.support.bank_layouts import sample
from tests.support.client import found_club

DUTCH, GERMAN, BELGIAN = "NL85TEST0000112233", "DE12999999990000112233", "BE66999000123443"
NAMES = ["Odile Verbruggen", "Wannes Tielemans", "Greet Haesaert", "Lowie Daneels"]
_clubs = count()


@pytest.fixture
def club(host):
    return found_club(host, f"reading-{next(_clubs)}", members=0)


def season_of(club, iban=None):
    club.post("/imports/members", "\n".join(["naam", *NAMES]).encode())
    club.put("/bank-account", {"iban": iban, "holder": "De Proef"})
    club.post("/seasons", {"id": "now", "start_year": 2026})
    return club.at("/seasons/now")


@pytest.mark.parametrize(("name", "code"), [("francs.csv", "other_currency"), ("other-account.csv", "other_account")])
def test_a_file_that_is_not_the_clubs_is_refused(club, name, code):
    assert season_of(club, DUTCH).refused("POST", "/imports/bank", sample(name)) == (422, code)


@pytest.mark.parametrize(
    ("iban", "names", "amounts"),
    [
        (GERMAN, ["pending-1.csv", "pending-2.csv"], [-4000, 1500]),
        (GERMAN, ["second-payer-1.csv", "second-payer-2.csv"], [1500, 1500]),
        (BELGIAN, ["booking-date-1.xlsx", "booking-date-2.cod"], [1500]),
        (DUTCH, ["camt053.xml", "mt940.sta"], [-4000, 1500]),
    ],
)
def test_files_in_a_row_store_each_movement_once(club, iban, names, amounts):
    season = season_of(club, iban)
    for name in names:
        season.post("/imports/bank", sample(name))
    assert sorted(one["amount"] for one in season.get("/bank")["movements"]) == amounts


def test_the_payer_is_suggested_and_the_balance_noted(club):
    answer = season_of(club, DUTCH).post("/imports/bank", sample("name-ing-nl.csv"))
    assert (answer["movements"][0]["suggested"], answer["balance_noted"]) == (1, True)


def test_a_reference_in_the_details_books_the_payment(club):
    season = season_of(club, BELGIAN)
    reference = season.get("/members/2/statement")["reference"].replace("+", "*")
    file = sample("ref-detail.csv").replace(b"***218/2000/00237***", reference.encode())
    (movement,) = season.post("/imports/bank", file)["movements"]
    assert (movement["status"], movement["member"]) == ("booked", 2)


def test_the_kassiers_choice_of_columns_is_remembered_unless_it_was_a_preview(club):
    season = season_of(club, DUTCH).as_role("kassier")
    file = f"{DUTCH}\nWanneer;Hoeveel;Kant\n5/10/2026;9,00;Af\n".encode()
    season.post("/imports/bank", file, columns="Wanneer=date;B=amount", dry_run=True)
    assert season.refused("POST", "/imports/bank", file) == (422, "import_refused")
    assert season.refused("POST", "/imports/bank", file, columns="Wie=date") == (422, "unknown_column")
    season.post("/imports/bank", file, columns="Wanneer=date;B=amount")
    assert season.post("/imports/bank", file.replace(b"9,", b"8,"))["movements"][0]["amount"] == -800


def test_a_file_with_a_flaw_stores_none_of_its_rows(club):
    season = season_of(club, DUTCH)
    file = f"{DUTCH}\nDatum;Bedrag\n5/10/2026;9,00\n6/10/2026;negen\n".encode()
    assert season.refused("POST", "/imports/bank", file) == (422, "import_refused")
    assert season.get("/bank")["movements"] == []


def test_outside_belgium_the_reference_is_text_and_outside_the_eea_there_is_no_code(club):
    season, image = season_of(club, DUTCH), BytesIO()
    season.post("/charges", {"members": [1], "amount": 1500, "description": "Lidgeld", "date": "2026-09-28"})
    text = season.get("/members/1/statement")["reference"]
    make_epc_qr("De Proef", DUTCH, Decimal(15), text, encoding="utf-8").save(image, kind="svg", scale=4, light="#fff")
    assert season.send("GET", "/members/1/transfer.svg").content == image.getvalue()
    club.put("/bank-account", {"iban": "CH5899999000000112233"})
    assert season.refused("GET", "/members/1/transfer.svg") == (409, "nothing_to_transfer")


def test_columns_without_headings_are_remembered_for_files_as_wide(season):
    def take(row, **query):
        return season.post("/imports/bank", row.encode(), accept="account_unchecked", **query)["movements"][0]["amount"]

    assert take("05/10/2026;15,00;3,00;Anna", columns="A=date;B=amount") == 1500
    assert take("06/10/2026;-9,00;4,00;Zaal") == -900
    assert take("07/10/2026;1,00;5,00;Zaal", columns="B=ignore;C=amount") == 500
    assert take("08/10/2026;1,00;6,00;Zaal") == 600
    assert season.refused("POST", "/imports/bank", b"09/10/2026;1,00;7,00;Zaal;x") == (422, "import_refused")
