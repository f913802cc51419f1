"""Fees, the bank and the sign-off over REST."""

import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from io import BytesIO

import pytest
from segno.helpers import make_epc_qr

from tests.http.kas.steps import IBAN, OCTOBER, SEPTEMBER, bank_csv, findings, owed, pay


@pytest.fixture
def charged(club, season):
    club.put("/bank-account", {"iban": IBAN, "holder": "Kaartclub De Troef"})
    season.post("/kas/opening", {"cash": 0, "bank": 20000})
    fee = season.post("/charges", {"members": [1, 2, 3], "amount": 1500, "description": "Lidgeld", "date": SEPTEMBER})
    assert [(one["member"], one["owed"]) for one in fee["entries"]] == [(1, 1500), (2, 1500), (3, 1500)]
    return season.as_role("kassier")


def reference(season, member):
    return season.get(f"/members/{member}/statement")["reference"]


def test_a_member_gets_a_code_and_a_reminder_for_what_is_owed(charged):
    pay(charged, 1, 250)
    pay(charged, 2, 1500)
    reminders = charged.get("/reminders")["reminders"]
    assert [(one["member"], one["amount"], one["iban"]) for one in reminders] == [
        (1, 1250, "BE68 5390 0754 7034"),
        (3, 1500, "BE68 5390 0754 7034"),
    ]
    digits, image = "".join(filter(str.isdigit, reference(charged, 1))), BytesIO()
    code = make_epc_qr("Kaartclub De Troef", IBAN, Decimal("12.50"), reference=digits, encoding="utf-8")
    code.save(image, kind="svg", scale=4, light="#fff")
    assert charged.send("GET", "/members/1/transfer.svg").content == image.getvalue()
    assert charged.refused("GET", "/members/2/transfer.svg") == (409, "nothing_to_transfer")


def test_an_import_is_previewed_retried_and_repeated_without_booking_twice(charged):
    pay(charged, 2, 1500, OCTOBER, method="transfer")
    rows = [(OCTOBER, 1500, "Speler", reference(charged, member)) for member in (1, 2)] + [
        (OCTOBER, -900, "Winkel", "")
    ]
    file, once = bank_csv(*rows, opening=20000), {"Idempotency-Key": "october"}
    preview = charged.post("/imports/bank", file, dry_run=True)
    assert [(one["amount"], one["member"], one["status"]) for one in preview["movements"]] == [
        (-900, None, "open"),
        (1500, 2, "matched"),
        (1500, 1, "booked"),
    ]
    assert owed(charged) == {1: 1500, 3: 1500}
    for _ in range(2):
        assert charged.post("/imports/bank", file, headers=once) == preview
    again = charged.post("/imports/bank", file)
    assert (preview["added"], again["added"], again["already_there"], again["position"]) == (
        3,
        0,
        3,
        preview["position"],
    )
    assert [one["status"] for one in again["movements"]] == ["open", "matched", "matched"]
    assert (owed(charged), findings(charged)) == ({3: 1500}, ["bank_differs", "only_at_bank"])

    charged.post("/kas/expenses", {"amount": 900, "description": "Cards", "method": "transfer", "date": OCTOBER})
    charged.post("/kas/counts", {"counted": 0, "date": OCTOBER})
    assert charged.get("/audit")["verdict"] == "clean"


def test_the_page_lists_every_waiting_movement_once_over_its_parts(charged):
    charged.post("/imports/bank", bank_csv(*((OCTOBER, cents, f"Gever {cents}", "") for cents in range(1, 402))))
    address, listed = charged.path.removeprefix("/v1") + "/kas/bank", []
    while address:
        page = charged.http.get(address, headers={"Cookie": f"boompje_token={charged.token}"}).text
        listed.append(re.findall("Gever ([0-9]+)", page))
        address = next(iter(re.findall('href="([^"]+)">Later', page)), None)
    assert [len(part) for part in listed] == [200, 200, 1]
    assert sorted(int(cents) for part in listed for cents in part) == list(range(1, 402))


def test_a_file_that_is_cut_off_or_has_unknown_headings_stores_nothing(charged):
    whole = bank_csv((OCTOBER, 1500, "Anna", "a"), (OCTOBER, 1500, "Bert", "b"), opening=0)
    assert charged.refused("POST", "/imports/bank", whole[:-20])[0] == 422
    strange = b"Wanneer;Hoeveel\n26/10/2026;-9,00\n"
    assert charged.refused("POST", "/imports/bank", strange)[0] == 422
    columns = {"date_column": "Wanneer", "amount_column": "Hoeveel"}
    (movement,) = charged.post("/imports/bank", strange, **columns, accept="account_unchecked")["movements"]
    assert (movement["date"], movement["amount"]) == (OCTOBER, -900)


def test_a_payers_name_and_message_are_erased_and_do_not_come_back_with_the_file(season, charged):
    file = bank_csv((OCTOBER, 700, "Geheime Gever", "Stil houden"))
    charged.post("/imports/bank", file)
    season.post(f"/events/{charged.get('/bank/movements/1')['event']}/erase")
    assert charged.post("/imports/bank", file)["added"] == 0
    for path in ("/bank", "/events", "/audit"):
        assert not {"Geheime", "Stil"} & set(re.findall("[A-Za-z]+", charged.send("GET", path).text))


def test_erasing_a_member_erases_what_the_bank_said_with_their_transfers(club, charged):
    pay(charged, 2, 700, OCTOBER, method="transfer")
    rows = [(1500, "Eerste Betaler", reference(charged, 1)), (700, "Tweede Betaler", ""), (5, "Derde Betaler", "")]
    charged.post("/imports/bank", bank_csv(*((OCTOBER, *row) for row in rows)))
    for member, left in ((1, {"Tweede", "Derde"}), (2, {"Derde"})):
        club.post(f"/members/{member}/erase")
        assert set(re.findall(r"(\w+) Betaler", charged.send("GET", "/events").text)) == left


def test_a_sign_off_keeps_the_position_and_seal_that_the_auditors_saw(charged):
    charged.post("/kas/counts", {"counted": 0, "date": OCTOBER})
    charged.post("/bank/balances", {"balance": 20000, "date": OCTOBER})
    seen = charged.get("/audit")
    pay(charged, 1, 1500, OCTOBER)
    body = {"auditors": "Jef en Rita", "remark": "In orde", "position": seen["position"]}
    assert charged.refused("POST", "/audit/sign-offs", body, read_at=seen["position"]) == (409, "changed_since")
    assert charged.refused("POST", "/audit/sign-offs", body | {"position": 999}) == (422, "out_of_range")
    signed = charged.post("/audit/sign-offs", body)
    assert (signed["seal"], signed["verdict"], signed["remark"]) == (seen["hash"], "clean", "In orde")
    assert [one["cash"] for one in signed["later_changes"]] == [1500]
    assert charged.get("/audit", as_of=signed["audited_position"]) == seen


@pytest.fixture
def following(club):
    club.post("/seasons", {"id": "next", "start_year": 2027})
    return club.at("/seasons/next")


def test_a_file_that_is_sent_to_two_seasons_at_once_is_booked_once(charged, following):
    file = bank_csv((OCTOBER, 1500, "Speler", reference(charged, 1)), opening=20000)
    with ThreadPoolExecutor() as pool:
        added = pool.map(lambda season: season.post("/imports/bank", file)["added"], [charged, following] * 2)
    assert (sorted(added), owed(following), findings(charged)) == ([0, 0, 0, 1], {2: 1500, 3: 1500}, [])


def test_a_file_in_the_wrong_season_is_dealt_with_in_the_right_one(club, charged, following):
    pay(charged, 1, 1500, OCTOBER, method="transfer")
    rows = [(1500, "Eerste Betaler"), (700, "Gever"), (-900, "Winkel"), (-5, "Bank"), (40, "Oud")]
    following.post("/imports/bank", bank_csv(*((OCTOBER, *row, "") for row in rows), opening=20000))
    charged.post("/kas/expenses", {"amount": 900, "description": "Cards", "method": "transfer", "date": OCTOBER})
    gift = charged.post("/kas/income", {"amount": 700, "description": "Gift", "method": "transfer", "date": SEPTEMBER})
    waiting = {one["amount"]: one["movement"] for one in charged.get("/bank")["movements"] if one["status"] == "open"}
    assert sorted(waiting) == [-5, 40, 700]
    charged.post(f"/bank/movements/{waiting[700]}/match", {"entries": [gift["entry"]]})
    charged.post(f"/bank/movements/{waiting[-5]}/book", {"description": "Costs"})
    charged.post(f"/bank/movements/{waiting[40]}/book", {"members": [{"member": 2, "amount": 40}]})
    assert (findings(charged), charged.get("/audit")["bank_balance"]["found"]) == ([], 21335)
    club.post("/members/1/erase")
    assert "Eerste" not in following.send("GET", "/events").text
