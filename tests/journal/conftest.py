from contextlib import closing
from dataclasses import replace

import pytest

from service.core.credentials import OPERATOR
from service.core.request_context import RequestContext
from service.core.runtime import Runtime
from tests.journal.filling import fill


@pytest.fixture
def request_context(runtime):
    return RequestContext(runtime, trusted=OPERATOR)


@pytest.fixture
def filled(request_context, database_url):
    fill(request_context)
    return database_url


@pytest.fixture
def other_worker(request_context):
    with closing(Runtime.open(request_context.runtime.settings)) as runtime:
        yield replace(request_context, runtime=runtime)
