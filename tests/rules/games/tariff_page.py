"""Writes the tariff into docs/boston.md: `python -m tests.rules.games.tariff_page`."""

from itertools import product
from pathlib import Path

from domain.games.boston.tariff import BOOK, DECLARERS, TRICKS, worth

PAGE = Path(__file__).parents[3] / "docs" / "boston.md"
START, END = "<!-- tariff: generated -->\n", "<!-- end of tariff -->\n"

# The tricks whose figure is legible in the book, all in a tour simple.
PRINTED = {
    ("demande_acceptee", "petite"): {7, 6, 3, 1, 0},
    ("independance", "petite"): {7, 6, 0},
    ("independance", "belle"): {12, 13},
    ("demande_seule", "petite"): {13, 10, 6, 5, 4, 3, 2, 0},
}
COLUMNS = list(product(["simple", "double"], ["petite", "belle"]))


def cell(contract, tricks, couleur, tour):
    value = worth(BOOK, contract, tricks, couleur, tour)
    figure = f"{'+' if value.made else '−'}{value.fiches}"
    if tour == "simple" and tricks in PRINTED.get((contract, couleur), ()):
        return f"**{figure}**"
    # Wherever the book prices petite, it says that belle is double.
    if tour == "simple" and tricks in PRINTED[contract, "petite"]:
        return f"{figure} †"
    return figure


def table(contract):
    rows = [
        ["tricks", *(f"{couleur}, {tour}" for tour, couleur in COLUMNS)],
        ["---:"] * (1 + len(COLUMNS)),
        *(
            [str(tricks), *(cell(contract, tricks, couleur, tour) for tour, couleur in COLUMNS)]
            for tricks in range(TRICKS, -1, -1)
        ),
    ]
    return f"\n### `{contract}`\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)


def with_tariff(page):
    return page[: page.index(START)] + START + "".join(map(table, DECLARERS)) + "\n" + page[page.index(END) :]


if __name__ == "__main__":
    PAGE.write_text(with_tariff(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
