import pytest

from tests.contract.releases import RELEASES
from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """A real server on the last release's backup of the demo."""
    url = f"sqlite:///{tmp_path_factory.mktemp('contract') / 'boompje.db'}"
    RELEASES[-1].restore(url)
    serving = Server(url)
    serving.environment["BOOMPJE_SIGN_IN_LIMIT"] = "100000"  # a revoked token is tried on every route
    with serving:
        yield serving


@pytest.fixture
def visitor(server):
    return Client(server.http, token=None)
