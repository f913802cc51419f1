from datetime import date, time
from fractions import Fraction
from typing import Literal

import pytest

from api.pages.core.fields import Fields
from domain.core.refusals import Impossible, Malformed


def read(reader, text):
    return getattr(Fields([("it", text)]), reader)("it")


@pytest.mark.parametrize(
    ("reader", "text", "value"),
    [
        ("money", "1,20", 120),
        ("money", "1.2", 120),
        ("money", " € 7 ", 700),
        ("money", ",05", 5),
        ("money", "−0,29", -29),
        ("money", "1234,35", 123435),
        ("money", "1.250,00", 125000),
        ("money", "1,250.5", 125050),
        ("money", "€ 1 250", 125000),
        ("money", "-1'250.05", -125005),
        ("money", "1.000.250,10", 100025010),
        ("money", "1.-", 100),
        ("money", "Fr. 1.–", 100),
        ("money", "Fr.30.--", 3000),
        ("money", "12,- €", 1200),
        ("money", "-.50", 50),
        ("money", "Fr. –.50", 50),
        ("money", "--,5", 50),
        ("money", ".50 Fr.", 50),
        ("money", "-0.50", -50),
        ("money", "-1.-", -100),
        ("money", "−€0.50", -50),
        ("money", "CHF-5.00", -500),
        ("money", "CHF 1’250.50", 125050),
        ("money", "1'250.-", 125000),
        ("money", "1.250,-", 125000),
        ("money", "€\N{NO-BREAK SPACE}2,50", 250),
        ("money", "2€50", 250),
        ("money", "30 Franken", 3000),
        ("money", "20 cent", 20),
        ("money", "50 Rp.", 50),
        ("dames", "DDD", 3),
        ("dames", "dd d", 3),
        ("dames", "2d", 2),
        ("dames", "5", 5),
        ("dames", "-", 0),
        ("points", "4,5", Fraction(9, 2)),
        ("points", "4.5", Fraction(9, 2)),
        ("points", "4½", Fraction(9, 2)),
        ("points", "6,33", Fraction(19, 3)),
        ("points", "25/24", Fraction(25, 24)),
        ("time", "14:00", time(14)),
        ("time", "13.45 u.", time(13, 45)),
        ("time", "9h30", time(9, 30)),
        ("time", "14 Uhr", time(14)),
        ("integer", "+12", 12),
        ("integer", "– 4", -4),
        ("integer", "−4", -4),
        ("date", "2026-09-28", date(2026, 9, 28)),
        ("date", "5/10/2026", date(2026, 10, 5)),
        ("optional_integer", " ", None),
    ],
)
def test_values_are_read_as_people_type_them(reader, text, value):
    assert read(reader, text) == value


@pytest.mark.parametrize(
    ("reader", "text", "code"),
    [
        ("money", "1.200", "not_an_amount"),
        ("money", "1.200.50", "not_an_amount"),
        ("money", "1.20,50", "not_an_amount"),
        ("money", "1 20", "not_an_amount"),
        ("money", ",", "not_an_amount"),
        ("money", "1e3", "not_an_amount"),
        ("money", "-.-", "not_an_amount"),
        ("money", "Fr.", "not_an_amount"),
        ("money", "5-", "not_an_amount"),
        ("money", "-€ -5", "not_an_amount"),
        ("money", "1.50.-", "not_an_amount"),
        ("money", "0,20 cent", "not_an_amount"),
        ("dames", "DX", "not_a_number"),
        ("dames", "-1", "out_of_range"),
        ("points", "4,5,6", "not_a_number"),
        ("points", "1/0", "not_a_number"),
        ("time", "25:00", "not_a_time"),
        ("integer", "1,5", "not_a_number"),
        ("integer", "1_0", "not_a_number"),
        ("integer", "9" * 16, "not_a_number"),
        ("date", "31/02/2026", "not_a_date"),
        ("text", "  ", "field_empty"),
        ("upload", "", "file_needed"),
    ],
)
def test_what_cannot_be_read_is_refused_and_names_its_field(reader, text, code):
    with pytest.raises(Impossible) as refused:
        read(reader, text)
    assert (refused.value.code, refused.value.field) == (code, "it")


def test_a_choice_is_one_of_its_options():
    assert Fields([("it", "cash")]).choice("it", Literal["cash", "bank"]) == "cash"
    with pytest.raises(Impossible):
        Fields([("it", "gold")]).choice("it", Literal["cash", "bank"])


def test_a_field_that_holds_one_value_takes_no_second():
    assert Fields.parse(b"amount=&amount=5&amount=5").money("amount") == 500
    with pytest.raises(Malformed, match="given_twice"):
        Fields.parse(b"amount=5&amount=50").money("amount")
