"""Every figure in the wiezen rulebook, and what holds for any line. The table is members 1 to 4."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.season.points import place_points, places
from domain.season.rules import DEFAULT_RULES
from domain.wiezen.entries import PENALTY_NAMES, CatchDeal, Caught, FixedDeal, Penalty, TrickDeal
from domain.wiezen.presets import CLUB, IWWA
from domain.wiezen.scoring import score
from domain.wiezen.tariff_by_id import with_form
from projections.core.localizer import Localizer

TABLE = (1, 2, 3, 4)


def scores(entry, tariff=CLUB):
    return score(tariff, TABLE, entry).scores


def alone(value):
    return (3 * value, -value, -value, -value)


def dames(*caught):
    return CatchDeal("dames", tuple(map(Caught, TABLE, caught)))


def penalty(kind, during=None, players=(1,)):
    return Penalty(kind, players, during, True, None)


@pytest.mark.parametrize(
    ("contract", "tricks", "value"),
    [
        ("vragen", 8, 2),
        ("vragen", 9, 3),
        ("vragen", 12, 6),
        ("vragen", 13, 14),
        ("vragen", 7, -3),
        ("vragen", 6, -4),
        ("vragen", 0, -10),
        ("troel", 8, 4),
        ("troel", 9, 6),
        ("troel", 13, 28),
        ("troel", 7, -6),
        ("troel", 6, -8),
    ],
)
def test_each_partner_gets_the_value_and_each_defender_pays_it(contract, tricks, value):
    assert scores(TrickDeal(contract, (1, 3), tricks)) == (value, -value, value, -value)


@pytest.mark.parametrize(
    ("contract", "tricks", "value"),
    [
        ("sol6", 6, 2),
        ("sol6", 7, 3),
        ("sol6", 5, -3),
        ("sol6", 13, 18),
        ("sol5", 5, 2),
        ("sol5", 3, -4),
        ("sol5", 13, 20),
    ],
)
def test_a_sol_is_settled_with_each_of_the_three_others(contract, tricks, value):
    assert scores(TrickDeal(contract, (1,), tricks)) == alone(value)


@pytest.mark.parametrize(
    ("contract", "bid", "in_all"),
    [
        ("pico", None, 15),
        ("abondance", 9, 15),
        ("abondance", 12, 15),
        ("miserie", None, 15),
        ("miserie_op_tafel", None, 30),
        ("solo_slim", None, 60),
    ],
)
def test_a_fixed_price_is_won_or_lost(contract, bid, in_all):
    assert scores(FixedDeal(contract, (1,), (), bid)) == alone(in_all // 3)
    assert scores(FixedDeal(contract, (), (1,), bid)) == alone(-in_all // 3)


@pytest.mark.parametrize("contract", ["pico", "miserie"])
@pytest.mark.parametrize(
    ("won", "lost", "expected"),
    [
        ((1,), (2,), (20, -20, 0, 0)),
        ((), (1, 2), (-10, -10, 10, 10)),
        ((1, 2), (), (10, 10, -10, -10)),
        ((1, 2), (3,), (15, 15, -25, -5)),
    ],
)
def test_simultaneous_declarers_are_each_settled_apart(contract, won, lost, expected):
    assert scores(FixedDeal(contract, won, lost, None)) == expected


@pytest.mark.parametrize(
    ("caught", "expected"),
    [
        ((4, 0, 0, 0), (-12, 4, 4, 4)),
        ((3, 1, 0, 0), (-9, -3, 6, 6)),
        ((2, 1, 1, 0), (-6, -3, -3, 12)),
        ((2, 2, 0, 0), (-6, -6, 6, 6)),
        ((1, 1, 1, 1), (0, 0, 0, 0)),
    ],
)
def test_a_dame_costs_three_and_the_others_share_twelve(caught, expected):
    assert score(CLUB, TABLE, dames(*caught))[:2] == (expected, caught)


@pytest.mark.parametrize("kind", ["revoke", "other_fault"])
@pytest.mark.parametrize(
    ("during", "each"),
    [
        *((contract, 5) for contract in ("vragen", "sol5", "sol6", "dames")),
        *((contract, 10) for contract in ("pico", "abondance", "miserie", "miserie_op_tafel", "troel")),
        ("solo_slim", 20),
    ],
)
def test_a_fault_costs_five_ten_or_twenty_each(kind, during, each):
    assert scores(penalty(kind, during)) == alone(-each)


@pytest.mark.parametrize("kind", ["missing_card", "troel_unannounced", "trump_announced_early"])
def test_the_other_penalties_cost_five_each_whatever_the_contract(kind):
    assert scores(penalty(kind, "solo_slim")) == (-15, 5, 5, 5)


def test_a_miscount_costs_both_players_five():
    assert scores(penalty("miscount", players=(2, 3))) == (5, -5, -5, 5)


def test_withholding_a_dame_is_charged_all_four():
    assert score(CLUB, TABLE, penalty("dame_withheld"))[:2] == ((-12, 4, 4, 4), (4, 0, 0, 0))


@pytest.mark.parametrize(
    ("entry", "first_seat"),
    [
        (TrickDeal("vragen", (1, 2), 9), 3),
        (TrickDeal("vragen", (1, 2), 6), -8),
        (TrickDeal("sol5", (1,), 3), -18),
        *((FixedDeal("abondance", (1,), (), bid), 3 * each) for bid, each in ((9, 5), (10, 6), (11, 8), (12, 9))),
        (FixedDeal("miserie", (1,), (), None), 21),
        (FixedDeal("miserie_op_tafel", (), (1,), None), -42),
        (FixedDeal("solo_slim", (1,), (), None), 90),
    ],
)
def test_the_iwwa_table(entry, first_seat):
    assert scores(entry, IWWA)[0] == first_seat


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (TrickDeal("vragen", (1, 3), 9), "8 tricks needed, 9 taken: 2 + 1 overtrick"),
        (TrickDeal("troel", (1, 3), 6), "8 tricks needed, 6 taken: lost, 4 + 2 × 2 tricks short"),
        (TrickDeal("vragen", (1, 3), 13), "8 tricks needed, 13 taken: 2 + 5 overtricks, × 2 for all 13"),
        (penalty("revoke", "troel"), "Revoke: 10 to each of the three others"),
    ],
)
def test_a_line_explains_its_score(entry, words):
    assert Localizer().say(score(CLUB, TABLE, entry).explanation) == words


@st.composite
def entries(draw):
    order, tricks = tuple(draw(st.permutations(TABLE))), draw(st.integers(0, 13))
    declarers = draw(st.integers(1, 3))
    winners = draw(st.integers(0, declarers))
    catchers = draw(st.lists(st.sampled_from(TABLE), min_size=4, max_size=4))
    kind = draw(st.sampled_from(list(PENALTY_NAMES)))
    during = draw(st.sampled_from(["vragen", "troel", "solo_slim"]))
    return [
        TrickDeal("vragen", order[:2], tricks),
        TrickDeal("sol5", order[:1], tricks),
        FixedDeal("pico", order[:winners], order[winners:declarers], None),
        dames(*map(catchers.count, TABLE)),
        penalty(kind, during, order[: 2 if kind == "miscount" else 1]),
    ]


prices = st.integers(0, 1000)
steps = dict.fromkeys(("made_base", "made_step", "lost_base", "lost_step"), prices)
trick_prices = st.fixed_dictionaries(steps | {"target": st.integers(1, 13), "slam_factor": st.integers(1, 10)})


@given(entries(), trick_prices, st.fixed_dictionaries({"made": prices, "lost": prices}), st.integers(0, 333))
def test_every_line_sums_to_zero_under_any_tariff(lines, trick_price, fixed_price, third):
    form = {"vragen": trick_price, "sol5": trick_price, "pico": fixed_price, "dame_points": 3 * third}
    tariff = with_form(CLUB, form)
    assert [sum(scores(line, tariff)) for line in lines] == [0] * len(lines)


@given(st.lists(st.integers(-3, 3), min_size=4, max_size=4))
def test_a_table_hands_out_exactly_twenty_points_when_ties_share(card_scores):
    ranked = places(card_scores)
    assert sum(place_points(DEFAULT_RULES, 4, place, ranked.count(place)) for place in ranked) == 20
