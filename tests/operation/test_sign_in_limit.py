import re

import pytest

from api.server.sign_in_limit import MAX_ADDRESSES, Failures
from tests.support.client import found_club
from tests.support.storage import running_app


def test_the_hundred_and_first_bad_token_gets_429_and_a_good_one_still_gets_in(sqlite_url):
    with running_app(sqlite_url) as host:
        reader = found_club(host, members=0).as_role("reader")
        assert {reader.using(f"guess-{number}").send("GET").status_code for number in range(100)} == {401}

        refused = reader.using("guess").send("GET")

        assert (refused.status_code, refused.json()["code"]) == (429, "too_many_attempts")
        assert 1 <= int(refused.headers["retry-after"]) <= 60
        assert reader.get()["id"] == "de-troef"
        assert reader.using(None).refused("GET") == (401, "token_required")


def test_the_sign_in_form_counts_towards_the_same_limit(sqlite_url):
    with running_app(sqlite_url, sign_in_limit=2) as host:
        board = found_club(host, members=0).as_role("board")

        def sign_in(token):
            hidden = dict(re.findall(r'name="(_\w+)" value="([^"]*)"', host.http.get("/sign-in").text))
            return host.http.post("/sign-in", data=hidden | {"token": token}, headers={"Accept": "text/html"})

        assert board.using("guess").send("GET").status_code == 401
        assert sign_in("guess").status_code == 401
        refused = sign_in("guess")
        assert (refused.status_code, "retry-after" in refused.headers) == (429, True)
        assert refused.text.startswith("Too many wrong tokens")
        assert sign_in(board.token).url.path == "/clubs/de-troef"


@pytest.fixture
def clock():
    return {"now": 0.0}


def test_each_address_has_a_minute_of_its_own(clock):
    failures = Failures(limit=2, clock=lambda: clock["now"])
    assert [failures.add("hall") for _ in range(3)] == [0, 0, 60]
    clock["now"] = 45.5
    assert (failures.add("hall"), failures.add("home")) == (15, 0)
    clock["now"] = 60
    assert [failures.add(address) for address in ("hall", "home", "home")] == [0, 0, 46]


def test_only_so_many_addresses_are_remembered(clock):
    failures = Failures(limit=1, clock=lambda: clock["now"])
    for address in range(MAX_ADDRESSES + 1):
        failures.add(str(address))
    assert (failures.add("0"), failures.add(str(MAX_ADDRESSES))) == (0, 60)
