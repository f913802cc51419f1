import pytest

from tests.http.games.steps import PASSED, A, B, kratzen


@pytest.mark.parametrize("deal", [PASSED | {"kratzer": A}, {"outcome": "played"}, {"kratzer": A}])
def test_a_missing_or_misplaced_field_is_malformed(club, deal):
    assert kratzen(club).refused("POST", "/deals", deal)[0] == 400


def test_a_game_needs_an_id_that_fits_in_an_address(club):
    assert club.refused("POST", "/kratzen", {"id": "Freitag!", "players": [A, B]}) == (422, "invalid_id")
