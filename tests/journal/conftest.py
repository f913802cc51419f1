import pytest

from service.calls import Call
from service.credentials import OPERATOR
from tests.journal.filling import fill


@pytest.fixture
def call(office):
    return Call(office, trusted=OPERATOR)


@pytest.fixture
def filled(call, database_url):
    fill(call)
    return database_url
