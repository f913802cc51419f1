from datetime import date
from typing import Literal

import pytest

from api.pages.fields import Fields
from domain.refusals import Impossible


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
        ("integer", "+12", 12),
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
