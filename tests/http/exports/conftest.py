import pytest

from tests.http.exports.reading import OCTOBER, SEPTEMBER, play


@pytest.fixture
def played(season):
    """September gives 10, 6, 3 and 1 points. In October the last three share first place: 19/3 each."""
    play(season, SEPTEMBER, [12, 4, -6, -10], [0, 0, 3, 1])
    play(season, OCTOBER, [-9, 3, 3, 3])
    season.post("/payments", {"member": 3, "amount": 40, "date": OCTOBER})
    return season
