import pytest

from service.credentials import OPERATOR
from service.request_context import RequestContext
from tests.journal.filling import fill


@pytest.fixture
def request_context(runtime):
    return RequestContext(runtime, trusted=OPERATOR)


@pytest.fixture
def filled(request_context, database_url):
    fill(request_context)
    return database_url
