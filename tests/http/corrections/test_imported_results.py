import pytest

from tests.http.corrections.steps import SEPTEMBER, books, correct, owed, points, refusal, undo


@pytest.fixture
def imported(season):
    rows = f"datum,ronde,nummer,punten,dames\n{SEPTEMBER},1,1,10,2\n{SEPTEMBER},1,2,6,0\n"
    season.post("/imports/sheets", rows.encode(), dames="owed")
    return season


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
