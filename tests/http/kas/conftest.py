import pytest

from tests.http.kas.steps import paper_sheet


@pytest.fixture
def played(season):
    """Member 1 owes 60 cents for September, and member 2 owes 20."""
    paper_sheet(season, [3, 1, 0, 0])
    return season
