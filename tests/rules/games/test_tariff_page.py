from tests.rules.games import tariff_page
from tests.rules.games.test_boston import PRINTED


def test_the_docs_print_the_tariff_as_the_code_has_it():
    page = tariff_page.PAGE.read_text(encoding="utf-8")
    assert page == tariff_page.with_tariff(page), "run: python -m tests.rules.games.tariff_page"


def test_the_docs_mark_just_the_printed_figures_as_printed():
    printed = {(contract, couleur): set(figures) for contract, couleur, figures in PRINTED}
    assert printed == tariff_page.PRINTED
