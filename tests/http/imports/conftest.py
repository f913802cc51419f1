import itertools

import pytest

from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.http.imports.files import FOUR, MEMBERS, as_csv
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN

_club_numbers = itertools.count(1)


@pytest.fixture(scope="package")
def sqlite_host(tmp_path_factory):
    """Reading a file is the same on every database, so most of these tests use one."""
    url = f"sqlite:///{tmp_path_factory.mktemp('imports') / 'boompje.db'}"
    with serving(Runtime.open(Settings(url, HOST_TOKEN))) as http:
        yield Client(http)


@pytest.fixture
def empty_club(sqlite_host):
    return found_club(sqlite_host, f"importing-{next(_club_numbers)}", members=0)


@pytest.fixture
def club(empty_club):
    empty_club.post("/imports/members", as_csv(MEMBERS))
    return empty_club


@pytest.fixture
def four(empty_club):
    """A season of a club with Anna Aerts, Bert Bos, Chris Claes and Dora Dumon."""
    empty_club.post("/imports/members", "\n".join(["naam", *FOUR]).encode())
    empty_club.post("/seasons", {"id": "four", "start_year": 2026})
    return empty_club.at("/seasons/four")
