from datetime import date
from fractions import Fraction

import pytest

from domain.imports.stored import ResultImported
from tests.rules.corrections.steps import books, correct, draw, owed, points, refusal, undo


@pytest.fixture
def imported(season):
    return season.given(
        ResultImported(1, date(2026, 9, 28), round=1, member=1, points=Fraction(10), dames=2),
        ResultImported(2, date(2026, 9, 28), round=1, member=2, points=Fraction(6), dames=0),
    )


def test_an_imported_result_is_mended_voided_and_put_back(imported):
    before = books(imported)
    mended = correct(imported, "replace_result", result=1, points_exact="19/3", dames=3)
    assert (points(imported), owed(imported)) == ({1: "19/3", 2: "6"}, {1: 60})
    voided = correct(imported, "void_result", result=1)
    assert (points(imported), owed(imported)) == ({2: "6"}, {})
    assert refusal(imported, "undo", correction=mended["correction"]) == (409, "changed_since")
    undo(imported, voided)
    undo(imported, mended)
    assert books(imported) == before


def test_a_result_takes_only_points_that_can_be_earned_and_never_a_second_seat_in_its_round(imported):
    for written in ("11", "-1", "6.5", "1/0", ""):
        assert refusal(imported, "replace_result", result=1, points_exact=written) == (422, "invalid_points")
    correct(imported, "void_result", result=1)
    correct(imported, "void_result", result=2)
    draw(imported)
    assert refusal(imported, "undo", correction=1) == (409, "already_in_round")
