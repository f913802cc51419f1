import pytest

from projections.core import notation


@pytest.mark.parametrize(
    ("cents", "written"),
    [(5, "0.05"), (-125_050, "1'250.50"), (100_000_000, "1'000'000.00"), (10**11, "1'000'000'000.00")],
)
def test_swiss_amounts_keep_every_apostrophe(cents, written):
    assert notation.money(cents, "CHF", "de_CH").replace("’", "'").endswith(written)
