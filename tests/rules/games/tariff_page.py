"""Writes the tariff into docs/guide/boston.md: `python -m tests.rules.games.tariff_page`."""

from itertools import product
from pathlib import Path

from domain.games.boston.tariff import BOOK, DECLARERS, TRICKS, worth

PAGE = Path(__file__).parents[3] / "docs/guide/boston.md"
START, END = "<!-- tariff: generated -->\n", "<!-- end of tariff -->\n"

# The tricks whose figure is legible in the book, all in a tour simple.
PRINTED = {
    ("demande_acceptee", "petite"): {7, 6, 3, 1, 0},
    ("independance", "petite"): {7, 6, 0},
    ("independance", "belle"): {12, 13},
    ("demande_seule", "petite"): {13, 10, 6, 5, 4, 3, 2, 0},
}
NAMES = {"demande_acceptee": "acceptée", "demande_seule": "seule", "independance": "indépendance"}
COLUMNS = list(product(DECLARERS, ["petite", "belle"]))


def cell(contract, tricks, couleur):
    value = worth(BOOK, contract, tricks, couleur, "simple")
    figure = f"{'+' if value.made else '−'}{value.fiches}"
    if tricks in PRINTED.get((contract, couleur), ()):
        return f"**{figure}**"
    # Wherever the book prices petite, it says that belle is double.
    if tricks in PRINTED[contract, "petite"]:
        return f"{figure} †"
    return figure


def table():
    rows = [
        ["tricks", *(f"{NAMES[contract]}, {couleur}" for contract, couleur in COLUMNS)],
        ["---:"] * (1 + len(COLUMNS)),
        *(
            [str(tricks), *(cell(contract, tricks, couleur) for contract, couleur in COLUMNS)]
            for tricks in range(TRICKS, -1, -1)
        ),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def with_tariff(page):
    return page[: page.index(START)] + f"{START}\n{table()}\n" + page[page.index(END) :]


if __name__ == "__main__":
    PAGE.write_text(with_tariff(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
