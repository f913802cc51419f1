"""Pages without a browser, on the server that the browser tests use."""

import pytest

from tests.support.client import Client


@pytest.fixture
def host(server):
    return Client(server.http)
