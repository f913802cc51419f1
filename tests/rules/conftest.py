"""Here a club and its season live in memory. Elsewhere the fixtures of these names speak HTTP."""

import pytest

from tests.support.rules import Club


@pytest.fixture
def club():
    return Club()


@pytest.fixture
def season(club):
    return club.open_season()
