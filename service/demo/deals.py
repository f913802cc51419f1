"""Plausible deals, drawn by lot."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from domain.wiezen.forms import Catch, DealForm

_HOW_OFTEN: dict[str, int] = {
    "vragen": 50,
    "troel": 12,
    "sol5": 9,
    "sol6": 5,
    "dames": 8,
    "miserie": 7,
    "abondance": 5,
    "pico": 3,
    "miserie_op_tafel": 1,
}


def random_deal(lot: Random, table: Sequence[int], barred_from_pico: Sequence[int] = ()) -> DealForm:
    (contract,) = lot.choices(list(_HOW_OFTEN), list(_HOW_OFTEN.values()))
    first, second = lot.sample(table, 2)
    match contract:
        case "vragen" | "troel":
            return DealForm(contract, (first, second), lot.choice([6, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 11]))
        case "sol5" | "sol6":
            return DealForm(contract, (first,), lot.choice([4, 5, 5, 6, 6, 7]))
        case "dames":
            return DealForm(contract, caught=tuple(Catch(*one) for one in Counter(lot.choices(table, k=4)).items()))
        case "pico" if first in barred_from_pico:
            return random_deal(lot, table, barred_from_pico)
    return DealForm(contract, won=(first,)) if lot.random() < 0.65 else DealForm(contract, lost=(first,))


def random_totals(lot: Random) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The scores and dames of a paper sheet."""
    scores = [lot.randint(-30, 30) for _ in range(3)]
    dames = Counter(lot.choices(range(4), k=4 * lot.choice([0, 1, 1, 2])))
    return (*scores, -sum(scores)), tuple(dames[seat] for seat in range(4))
