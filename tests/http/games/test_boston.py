from tests.http.games.steps import A, bid, boston


def test_an_unknown_contract_is_malformed(club):
    assert boston(club).refused("POST", "/deals", bid("misere", [A], 0)) == (400, "invalid_field")
