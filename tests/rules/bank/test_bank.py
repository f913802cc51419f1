import datetime as dt
from itertools import permutations

import pytest

from domain.bank.account import change_bank_account, reference
from domain.bank.movements import book_movement, match_movement, reopen_movement, set_movement_aside
from domain.club.erasing import RemarksErased
from domain.club.members import MemberRenamed
from domain.kas.entries import ExpenseRecorded
from domain.kas.recording import charge_members, open_kas, record_in_kas, reverse_entry
from tests.http.kas.steps import IBAN, OCTOBER, SEPTEMBER, bank_csv
from tests.rules.kas.steps import findings, owed, pay, purses
from tests.support.bank_files import Move, belfius, bnp, coda, kbc
from tests.support.rules import text

DAY = "2026-10-01"


def fee_of(member, day=DAY):
    return day, 1500, f"SPELER {member}", reference("de-troef", member)


@pytest.fixture
def charged(club, season):
    """Members 1 to 3 owe 1500, and the bank has 20000."""
    club.when(change_bank_account, iban=IBAN)
    season.when(open_kas, bank=20000)
    return season.after(charge_members, members=[1, 2, 3], amount=1500, description="Lidgeld", date=SEPTEMBER)


def statuses(season):
    return [(one["status"], one["member"]) for one in season.bank()["movements"]]


def test_a_reference_is_booked_what_the_book_has_is_matched_and_the_rest_waits(charged):
    pay(charged, 2, 1500, "2026-10-05", method="transfer")
    charged.when(record_in_kas, ExpenseRecorded, amount=900, description="Cards", method="transfer", date=SEPTEMBER)
    rows = fee_of(1), fee_of(2), (DAY, 1500, "3 SPELER", "lidgeld"), (DAY, -900, "Winkel", "")
    assert charged.import_bank(bank_csv(*rows, opening=20000)) == {}
    assert sorted(statuses(charged), key=str) == [("booked", 1), ("matched", 2), ("matched", None), ("open", None)]
    assert [one["suggested"] for one in charged.bank()["movements"] if one["status"] == "open"] == [3]
    assert (owed(charged), findings(charged)) == ({3: 1500}, ["bank_differs", "only_at_bank"])


def test_one_members_transfer_is_never_taken_for_anothers(charged):
    pay(charged, 1, 1500, DAY, method="transfer")
    charged.import_bank(bank_csv((DAY, 1500, "SPELER 2", ""), fee_of(3)))
    assert (owed(charged), findings(charged)) == ({2: 1500}, ["only_at_bank", "only_in_book"])


def test_last_months_equal_payment_is_neither_taken_for_this_months_nor_booked_again(charged):
    pay(charged, 1, 1500, SEPTEMBER, method="transfer")
    charged.import_bank(bank_csv(fee_of(1, OCTOBER)))
    assert (statuses(charged), owed(charged)) == ([("open", 1)], {2: 1500, 3: 1500})


def test_overlapping_files_add_nothing_twice_and_equal_transfers_stay_two(club, charged):
    charged.import_bank(bank_csv(fee_of(1)))
    charged.import_bank(bank_csv(fee_of(1), fee_of(1), (DAY, 1500, "Oma", "")))
    charged.import_bank(bank_csv((DAY, 1500, "Opa", "")))
    assert (len(statuses(charged)), owed(charged)[1]) == (4, -1500)
    club.given(RemarksErased(("Oma",)))
    in_another_format = bank_csv((DAY, 1500, "OPA JANSS", ""), (DAY, 1500, "Oma", ""), fee_of(1), fee_of(1), opening=0)
    charged.import_bank(in_another_format)
    assert (len(statuses(charged)), owed(charged)[1]) == (4, -1500)
    assert charged.decide(charged.bank_import(in_another_format)) == []


@pytest.mark.parametrize(
    ("file", "code", "cause"),
    [
        ({"account": "BE71096123456769"}, "other_account", "BE71096123456769"),
        ({"currency": "CHF"}, "other_currency", "CHF"),
    ],
)
def test_a_file_of_another_account_or_currency_is_refused(charged, file, code, cause):
    refusal = charged.refused(charged.bank_import(bank_csv(fee_of(1), **file)))
    assert (refusal, cause in refusal.detail) == ((422, code), True)


def test_without_an_iban_the_first_file_says_which_account_it_is(season):
    assert list(season.import_bank(bank_csv(fee_of(1)))) == ["account_unchecked"]
    assert season.refused(season.bank_import(bank_csv(fee_of(2), account="BE71096123456769"))) == (422, "other_account")


def test_a_file_that_spans_two_seasons_books_each_movement_once(club, charged):
    before_opening, by_hand, in_summer = fee_of(3, "2026-08-20"), fee_of(2, "2027-09-02"), fee_of(3, "2027-09-03")
    assert list(charged.import_bank(bank_csv(before_opening, fee_of(1)))) == ["other_season"]
    pay(charged, 2, 1500, "2027-09-02", method="transfer")
    following = club.open_season(2027)
    following.import_bank(bank_csv(before_opening, fee_of(1), by_hand, in_summer, opening=18500))
    assert (owed(following), purses(following), findings(following)) == ({}, (0, 24500), [])


def test_the_kassier_books_what_is_open_and_a_reversal_opens_it_again(charged):
    charged.import_bank(
        bank_csv(("2026-10-01", 3000, "Paar", ""), ("2026-10-02", -250, "Bank", ""), ("2026-10-03", -100, "", ""))
    )
    couple = [{"member": 1, "amount": 1500}, {"member": 2, "amount": 1500}]
    assert charged.refused(book_movement, 1, members=couple[:1]) == (422, "amounts_differ")
    assert charged.refused(book_movement, 1, members=couple, cash=True) == (422, "choice_needed")
    charged.when(book_movement, 1, members=couple)
    charged.when(book_movement, 2, description="Costs", category="Bank")
    charged.when(book_movement, 3, cash=True)
    assert (owed(charged), purses(charged), findings(charged)) == ({3: 1500}, (100, 22650), [])
    assert charged.refused(book_movement, 3, cash=True) == (409, "movement_not_open")

    charged.when(reverse_entry, 6, reason="It was for member 3")
    assert findings(charged) == ["only_at_bank", "only_in_book"]
    pay(charged, 3, 1500, DAY, method="transfer")
    assert charged.refused(match_movement, 1, [("2026-2027", 5), ("2026-2027", 6)]) == (409, "not_matchable")
    charged.when(match_movement, 1, [("2026-2027", 5), ("2026-2027", 10)])
    assert (owed(charged), findings(charged)) == ({2: 1500}, [])


def test_a_movement_is_set_aside_and_brought_back(charged):
    charged.import_bank(bank_csv((DAY, 77, "Vreemd", "")))
    charged.when(set_movement_aside, 1, reason="My own account")
    assert findings(charged) == []
    charged.when(reopen_movement, 1)
    assert (findings(charged), charged.refused(reopen_movement, 1)) == (["only_at_bank"], (409, "no_change"))


@pytest.mark.parametrize(
    ("name", "message", "member"),
    [
        ("VAN DEN BROECK ZOE", "", 1),
        ("MEVR. Z. VAN DEN BROECK", "", 1),
        ("PEETERS-CLAES JEF", "", 2),
        ("PEETERS JEF", "lidgeld Zoë Van den Broeck", 1),
        ("PEETERS J", "", None),
        ("BAKKERIJ PEETERS", "", None),
    ],
)
def test_a_member_is_suggested_by_name_only_where_one_fits(club, season, name, message, member):
    names = ("Zoë Van den Broeck", "Jef Peeters", "Jan Peeters")
    club.given(*(MemberRenamed(number, text(one)) for number, one in enumerate(names, 1)))
    season.import_bank(bank_csv((DAY, 1500, name, message)))
    assert season.bank()["movements"][0]["suggested"] == member


@pytest.mark.parametrize(("first", "second"), list(permutations([kbc, belfius, bnp, coda], 2)))
def test_the_same_movements_in_another_banks_format_add_nothing(season, first, second):
    day = dt.date(2026, 10, 1)
    moves = [
        Move(day, 1500, "Speler 1", reference=reference("de-troef", 1), number=1),
        *[Move(day, 60, "Anna Claes", "dames")] * 2,
    ]
    season.import_bank(first(moves))
    season.import_bank(second(moves))
    assert (len(statuses(season)), owed(season)) == (3, {1: -1500})
