import gc
import itertools
import logging
import os
from contextlib import closing

import httpx
import pytest
from hypothesis import HealthCheck, settings

from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.postgres import Cluster, find_programs
from tests.support.server import HOST_TOKEN, Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
logging.getLogger("httpx").setLevel(logging.WARNING)
Server.may_fork = True

_club_numbers = itertools.count(1)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a server or a timeout, so a small machine has room for one more worker than it has cores."""
    return 3 if os.cpu_count() == 2 else None


def pytest_generate_tests(metafunc):
    """Above the journal the databases are alike, so an HTTP test runs on both only if it is about storage or money."""
    if "new_database" in metafunc.fixturenames:
        test = metafunc.definition
        stores = test.get_closest_marker("storage") or "database_url" in test.fixturenames
        about_money = test.path.parent.name in ("kas", "bank")
        on_both = _folder(test) != "http" or stores or about_money
        kinds = ["sqlite", "postgresql"] if on_both else ["sqlite"]
        metafunc.parametrize("new_database", kinds, indirect=True, scope="session")


def _folder(test):
    return test.path.relative_to(test.config.rootpath / "tests").parts[0]


def pytest_collection_finish():
    """As in the server: or the collector would walk every imported module, again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks each test with its folder, and with `postgresql` if it needs that database."""
    for item in items:
        item.add_marker(_folder(item))
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "postgres_programs" in item.fixturenames or parameters.get("new_database") == "postgresql":
            item.add_marker("postgresql")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def postgres_programs():
    return find_programs() or pytest.skip("PostgreSQL's initdb and pg_ctl were not found")


@pytest.fixture(scope="session")
def cluster(postgres_programs):
    with Cluster(postgres_programs) as running:
        yield running


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database. `pytest_generate_tests` says of which kinds."""
    if request.param == "postgresql":
        return request.getfixturevalue("cluster").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database') / 'boompje.db'}"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
def runtime(database_url):
    with closing(Runtime.open(Settings(database_url, HOST_TOKEN))) as opened:
        yield opened


@pytest.fixture(scope="session")
def host(new_database):
    """The whole app in this process, with the host's token. Tests share it, each in a club of its own."""
    with serving(Runtime.open(Settings(new_database(), HOST_TOKEN))) as http:
        yield Client(http)


@pytest.fixture
def club(host):
    """A new club with members 1 to 12, named Speler 1 and so on."""
    club = found_club(host, f"club-{next(_club_numbers)}", members=0)
    rows = (f"{number},Speler {number}" for number in range(1, 13))
    club.post("/imports/members", "\n".join(["nummer,naam", *rows]).encode())  # quicker than twelve requests
    return club


@pytest.fixture
def season(club):
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    return club.at("/seasons/2026-2027")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server on SQLite, which the tests of pages share."""
    with Server(f"sqlite:///{tmp_path_factory.mktemp('pages') / 'boompje.db'}") as running:
        yield running


@pytest.fixture
def http(server):
    """An HTTP client that keeps cookies, follows redirects and asks for English. Nobody is signed in yet."""
    english = {"Accept-Language": "en"}
    with httpx.Client(
        base_url=server.url, headers=english, follow_redirects=True, timeout=30, trust_env=False
    ) as client:
        yield client
