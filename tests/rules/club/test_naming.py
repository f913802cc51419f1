from random import Random
from unittest.mock import Mock

import pytest

from domain.club.naming import MemberNames
from domain.club.state import Club, Member
from domain.core.facts import TextRef, as_seen, private_copy


def called(*names, merged=()):
    return MemberNames(dict(enumerate(names, 1)), merged)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Jos Van Damme", "Jos"),
        ("Van Damme Jos", "Jos"),
        ("De Smet Rita", "Rita"),
        ("van den Broeck Zoë", "Zoë"),
        ("D'Hondt Omer", "Omer"),
        ("Peeters, An", "An"),
        ("PEETERS An", "An"),
        ("AN PEETERS", "AN"),
        ("Jean-Pierre de la Haye", "Jean-Pierre"),
        ("Van Damme", "Van Damme"),
        ("Van Damme J.", "Van Damme"),
        ("J. Van Damme", "Van Damme"),
        ("Staf", "Staf"),
        ("J.", "J."),
        ("王伟", "王伟"),
    ],
)
def test_the_short_name_is_the_given_name_wherever_that_stands(name, short):
    assert called(name, "Someone Else").short[1] == short


@pytest.mark.parametrize(
    "shortened",
    [
        {"Van Damme Jos": "Jos V.D.", "Jos Maes": "Jos M.", "De Smet Rita": "Rita"},
        {"Jos Van Damme": "Jos Van D.", "Jos Verhulst": "Jos Ve.", "Jos Maes": "Jos M."},
        {"Jos Van Damme": "Jos Van Da.", "Jos Vandenbroucke": "Jos Vande."},
        {"An Maes": "An Maes", "An Mast": "An Mast"},
        {"Piet Claes": "Piet Claes", "Piet Claes jr.": "Piet Claes jr."},
        {"René Aerts": "René A.", "Rene Baert": "Rene B."},
        {"J. Claes": "Claes J.", "M. Claes": "Claes M."},
        {"Speler 1": "Speler 1", "Speler 12": "Speler 12", "Speler 2": "Speler 2"},
    ],
)
def test_those_who_share_a_given_name_get_as_much_of_the_surname_as_it_takes(shortened):
    names = called(*shortened)
    assert [names.short[one] for one in names.full] == list(shortened.values())
    assert list(names.full.values()) == list(shortened)


@pytest.mark.parametrize("other", ["Jos Van Damme", "Van Damme Jos", "Jos van Dammé"])
def test_namesakes_get_their_numbers(other):
    names = called("Jos Van Damme", other, "Jos Maes")
    assert names.full == {1: "Jos Van Damme (1)", 2: f"{other} (2)", 3: "Jos Maes"}
    assert names.short == {1: "Jos (1)", 2: "Jos (2)", 3: "Jos M."}


def test_who_remains_of_a_merge_is_no_namesake_any_more():
    names = called("Jos Maes", "Jos Maes", merged={2})
    assert names.full == {1: "Jos Maes", 2: "Jos Maes (2)"}
    assert names.short[1] == "Jos"


def test_no_two_are_called_the_same_whatever_their_names():
    random = Random(20)
    words = ["Jos", "JOS", "Van", "De", "Damme", "Maes", "M.", "V.D.", "(1)", "(2)", "(3)", ",", "-", "♠", "D'Hondt"]
    for _ in range(1000):
        names = called(*(" ".join(random.choices(words, k=random.randint(1, 3))) for _ in range(6)), merged={6})
        for labels in (names.full, names.short):
            assert len(set(map(as_seen, labels.values())) - {""}) == 6, labels


def test_names_are_worked_out_once_for_each_state_of_the_club():
    ref, read = TextRef("a1", "d1"), Mock(return_value="Jos Maes")
    club = Club("de-troef", ref, "Europe/Brussels", "nl", False, ref, {1: Member(1, (ref,), guest=False)})
    assert club.member_names(read).short is club.member_names(read).short
    assert read.call_count == 1
    private_copy(club).member_names(read)
    assert read.call_count == 2
