"""Which movement is which entry. Leaving a movement open is always better than booking it twice."""

import datetime as dt
from itertools import permutations
from random import Random

import pytest

from domain.bank.account import change_bank_account, reference
from domain.bank.movements import book_movement
from domain.club.members import MemberAdded, MemberRenamed
from domain.kas.entries import IncomeRecorded
from domain.kas.recording import charge_members, open_kas, record_in_kas, record_payments
from tests.http.kas.steps import IBAN, SEPTEMBER, bank_csv
from tests.rules.kas.steps import findings, owed, purses
from tests.support.bank_files import Move, coda
from tests.support.bank_layouts import FORMATS, sample, write
from tests.support.rules import text

NAMES = ("Odile Verbruggen", "Wannes Tielemans", "Greet Haesaert", "Maria Janssens", "Marc Janssens")
NOTED = dt.date(2026, 10, 1)


@pytest.fixture
def charged(club, season):
    """Members 1 to 4 owe 1500."""
    club.given(*(MemberRenamed(number, text(name)) for number, name in enumerate(NAMES, 1)))
    club.when(change_bank_account, iban=IBAN)
    season.when(open_kas, bank=0)
    return season.after(charge_members, members=[1, 2, 3, 4], amount=1500, description="Lidgeld", date=SEPTEMBER)


def ref(*members):
    return " ".join(reference("de-troef", member) for member in members)


def note(season, *members, amount=1500, days=0):
    shares = [{"member": member, "amount": amount} for member in members]
    return season.by_hand(record_payments, payments=shares, method="transfer", date=NOTED + dt.timedelta(days))


def arrives(season, amount, name, message="", days=0):
    season.import_bank(bank_csv((NOTED + dt.timedelta(days), amount, name, message)))
    return statuses(season)[-1]


def statuses(season):
    return [one["status"] for one in season.bank()["movements"]]


@pytest.mark.parametrize(
    ("days", "status"), [(-45, "matched"), (0, "matched"), (15, "matched"), (22, "open"), (200, "open")]
)
def test_a_noted_transfer_is_never_booked_again_however_late_it_arrives(charged, days, status):
    note(charged, 1, days=30)
    assert arrives(charged, 1500, "Verbruggen", ref(1), 30 + days) == status
    assert purses(charged) == (0, 1500)


@pytest.mark.parametrize(
    ("noted", "amount", "name", "message", "status"),
    [
        ((1, 2), 3000, "Verbruggen-Tielemans", ref(1, 2), "matched"),
        ((1, 2), 3000, "TIELEMANS WANNES", ref(1), "matched"),
        ((1, 2), 3000, "ODILE VERBRUGGEN EN WANNES TIELEMANS", "", "matched"),
        ((1, 2), 3000, "Verbruggen-Tielemans", ref(1), "open"),
        ((2,), 3000, "Verbruggen-Tielemans", ref(1), "open"),
        ((2,), 1500, "TIELEMANS WANNES", ref(1), "open"),
        ((1,), 1000, "Verbruggen", ref(1), "open"),
    ],
)
def test_a_transfer_for_two_or_of_another_amount_is_matched_or_asked_about(
    charged, noted, amount, name, message, status
):
    note(charged, *noted)
    assert (arrives(charged, amount, name, message, 3), purses(charged)) == (status, (0, 1500 * len(noted)))


def test_booking_a_movement_for_a_member_with_that_transfer_noted_asks_first(charged):
    note(charged, 1)
    arrives(charged, 1500, "Verbruggen", ref(1), 40)
    assert "booked_before" in charged.warned(book_movement, 1, members=[{"member": 1, "amount": 1500}])


def test_a_transfer_that_the_bank_brought_in_is_not_noted_again_without_a_question(charged):
    assert arrives(charged, 1500, "Haesaert", ref(3)) == "booked"
    assert not note(charged, 3, days=25)
    assert arrives(charged, 3000, "Verbruggen-Tielemans", ref(1), 1) == "booked"
    assert not note(charged, 2, days=5)
    assert note(charged, 4, amount=700, days=5)


def test_a_couple_that_is_noted_one_by_one_finds_its_waiting_transfer(charged):
    arrives(charged, 3000, "Verbruggen-Tielemans", ref(1, 2))
    assert note(charged, 1, days=2)
    assert note(charged, 2, days=3)
    assert (statuses(charged), findings(charged)) == (["matched"], [])


@pytest.mark.parametrize("name", ["JANSSENS MARIA", "JANSSENS M", "JANSSENS-PEETERS", ""])
@pytest.mark.parametrize("gift_first", [True, False])
def test_what_may_be_a_members_fee_is_not_taken_for_a_gift_of_that_amount(charged, name, gift_first):
    steps = [
        lambda: charged.by_hand(
            record_in_kas, IncomeRecorded, amount=1500, description="Gift", method="transfer", date=NOTED
        ),
        lambda: arrives(charged, 1500, name, "lidgeld"),
    ]
    for step in steps[:: 1 if gift_first else -1]:
        step()
    assert statuses(charged) == ["open"]


def test_a_strangers_transfer_that_was_taken_for_a_members_does_not_get_hers_booked_twice(charged):
    note(charged, 1)
    assert arrives(charged, 1500, "Bakkerij Smet") == "matched"
    assert (arrives(charged, 1500, "Verbruggen", ref(1), 2), owed(charged).get(1)) == ("open", None)


def test_two_references_wait_with_both_members_suggested(charged):
    assert arrives(charged, 3000, "Verbruggen-Tielemans", ref(1, 2)) == "open"
    (movement,) = charged.bank()["movements"]
    assert (movement["suggested"], movement["shared_by"], len(owed(charged))) == (1, [1, 2], 4)


def test_a_payment_that_went_back_is_owed_again_and_only_by_who_made_it(charged):
    arrives(charged, 1500, "Greet Haesaert", ref(3))
    arrives(charged, -1500, "Greet Haesaert", f"retour {ref(3)}", 3)
    assert charged.bank()["movements"][1]["suggested"] == 3
    assert charged.refused(book_movement, 2, members=[{"member": 1, "amount": 1500}]) == (409, "refund_too_large")
    charged.when(book_movement, 2, members=[{"member": 3, "amount": 1500}])
    assert (owed(charged)[3], purses(charged), findings(charged)) == (1500, (0, 0), [])


def test_a_couples_payment_that_went_back_is_owed_again_by_both(charged):
    couple = [{"member": 1, "amount": 1500}, {"member": 2, "amount": 1500}]
    for number, amount in enumerate((3000, -3000), 1):
        arrives(charged, amount, "Verbruggen-Tielemans", ref(1, 2), number)
        charged.when(book_movement, number, members=couple)
    assert (statuses(charged), set(owed(charged).values()), len(owed(charged))) == (["booked"] * 2, {1500}, 4)


@pytest.mark.parametrize(
    ("files", "movements"),
    [(("second-payer-1.csv", "second-payer-2.csv"), 2), (("booking-date-1.xlsx", "booking-date-2.cod"), 1)],
)
@pytest.mark.parametrize("order", [1, -1])
def test_two_files_give_each_transfer_once(season, files, movements, order):
    for name in files[::order] * 2:
        season.import_bank(sample(name))
    assert len(statuses(season)) == movements


def test_a_second_payer_whose_name_begins_as_the_firsts_is_not_dropped(charged):
    arrives(charged, 500, "Jan Peeters")
    arrives(charged, 500, "Jan Peetersen")
    assert len(statuses(charged)) == 2


@pytest.mark.parametrize(
    ("name", "account", "message", "movements"),
    [
        ("VERBRUGGEN ODILE", "", "", 1),
        ("MEVR. ODILE VERBRUGGEN", "NOTPROVIDED", "", 1),
        ("TIELEMANS-VERBRUGGEN", "", ref(1), 1),
        ("O VERBRUGGEN", "0000445566", "", 1),
        ("ODILE VERBRUGGEN", "0000112233", ref(1), 2),
        ("ODILE SMET", "", "", 2),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_payer_is_the_same_however_another_format_writes_them(charged, name, account, message, movements, order):
    files = [
        f"Datum;Bedrag;Naam;Tegenrekening;Mededeling\n1/10/2026;15;Odile Verbruggen;NL45TEST0000445566;{ref(1)}\n",
        f"Date;Amount;Name;Counterparty account;Message\n2026-10-01;15;{name};{account};{message}\n",
    ]
    for file in files[::order]:
        charged.import_bank(file.encode())
    assert len(statuses(charged)) == movements


def listed(dates, *days):
    return f"{dates};Bedrag;Naam tegenpartij\n{';'.join(f'0{day}/10/2026' for day in days)};15,00;Smet\n".encode()


@pytest.mark.parametrize(
    ("other", "movements"), [(listed("Valutadatum", 4), 1), (listed("Datum", 4), 1), (listed("Boekdatum", 4), 2)]
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_movement_under_its_value_date_is_the_same_but_not_one_that_was_booked_then(charged, other, movements, order):
    for file in (listed("Boekingsdatum;Valutadatum", 6, 4), other)[::order]:
        charged.import_bank(file)
    assert len(statuses(charged)) == movements


def test_a_movement_is_recognised_after_the_member_of_its_reference_was_added(club, charged):
    file = coda([Move(NOTED, 1500, "Nieuw lid", reference=ref(13))])
    charged.import_bank(file)
    club.given(MemberAdded(13, text("Nieuw lid"), False))
    charged.import_bank(file)
    assert (statuses(charged), purses(charged)) == (["open"], (0, 0))


@pytest.mark.parametrize("formats", list(permutations(FORMATS[2:], 2)))
def test_formats_that_number_and_word_a_movement_differently_add_it_once(charged, formats):
    for format in formats:
        charged.import_bank(write(Random(0), [Move(NOTED, 700, "Smet", "gift", number=1)], format=format).content)
    assert len(statuses(charged)) == 1
