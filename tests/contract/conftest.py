import pytest

from tests.contract import snapshots
from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """A real server on the kept backup of the demo."""
    url = f"sqlite:///{tmp_path_factory.mktemp('contract') / 'boompje.db'}"
    snapshots.restore(url)
    serving = Server(url)
    serving.environment["BOOMPJE_SIGN_IN_LIMIT"] = "100000"  # a revoked token is tried on every route
    with serving:
        yield serving


@pytest.fixture
def visitor(server):
    return Client(server.http, token=None)
