import datetime as dt
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.http.season.steps import DAYS, play
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.mail import PostOffice
from tests.support.server import HOST_TOKEN


@pytest.fixture
def post():
    with PostOffice() as running:
        yield running


@pytest.fixture
def clock():
    return SimpleNamespace(now=dt.datetime(2026, 9, 28, 18, tzinfo=dt.UTC))


@pytest.fixture
def worker(new_database, clock):
    """Starts one more worker on the same database, with these settings for its mail server. Gives the season there."""
    url = new_database()
    with ExitStack() as stack:

        def start(mail_server):
            runtime = replace(Runtime.open(Settings(url, HOST_TOKEN, mail_server=mail_server)), clock=lambda: clock.now)
            return Client(stack.enter_context(serving(runtime)), "/v1/clubs/de-troef/seasons/2026-2027")

        yield start


@pytest.fixture
def league(worker, post):
    """Members 1 to 4 have an address and finished in that order, 2 and 3 with dames. Member 5 has neither."""
    season = worker(post.settings)
    club = found_club(Client(season.http), members=5)
    for member in range(1, 5):
        club.patch(f"/members/{member}", {"email": f"lid{member}@example.org"})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    play(season, [1, 2, 3, 4], dames=(0, 3, 1, 0))
    season.post(f"/days/{DAYS[0]}/close")
    return season
