"""Seeded random evenings on the rules alone, and settling up against a search."""

from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.club.context import Context
from domain.club.state import Member
from domain.core.facts import TextRef
from domain.core.refusals import Conflict, Refusal
from domain.games import play, settling
from domain.games.boston import game
from domain.games.boston.game import Boston, BostonCorrection, BostonDealForm, BostonForm
from domain.games.kratzen import table
from domain.games.kratzen.forms import (
    KratzenCorrection,
    KratzenDealForm,
    KratzenForm,
    KratzenJoinForm,
    KratzenRulesForm,
    KratzenStakesForm,
)
from domain.games.kratzen.game import Kratzen
from domain.games.settling import PaidTransferForm
from domain.games.transfers import fewest_transfers
from tests.http.games.steps import PASSED, correction, random_bid, random_play

MEMBERS = {number: Member(number, (), guest=False) for number in range(1, 13)}
CONTEXT = Context(datetime(2026, 1, 1, tzinfo=UTC), 0, "board", MEMBERS, lambda text: TextRef(text, ""))


class Evening:
    def __init__(self, game, random, random_deal, deal_form, correction_form):
        self.start = self.game = game
        self.random, self.random_deal = random, random_deal
        self.deal_form, self.correction_form = deal_form, correction_form
        self.facts = []

    def store(self, events):
        facts = list(enumerate(events, len(self.facts) + 2))
        self.facts += facts
        self.game = self.game.evolved(facts)

    def deal(self):
        form = msgspec.convert(self.random_deal(self.random, self.game.seats), self.deal_form)
        return play.record_deal(self.game, form)

    def correct(self):
        line = self.random.randint(1, len(self.game.lines) + 1)
        entry = self.random_deal(self.random, self.game.seats)
        forms = [
            correction("replace_line", line=line, entry=entry),
            correction("insert_line", before=line, entry=entry),
            correction("void_line", line=line),
            correction("undo", correction=self.random.randint(1, len(self.game.corrections) + 1)),
        ]
        return play.correct(self.game, CONTEXT, msgspec.convert(self.random.choice(forms), self.correction_form))

    def change_table(self):
        member = self.random.randint(1, 12)
        if self.random.random() < 0.3:
            return table.announce_stakes(self.game, KratzenStakesForm(ante=self.random.choice([20, 50, 100])))
        if member in self.game.seats:
            return table.leave(self.game, member)
        return table.join(self.game, CONTEXT, KratzenJoinForm(member, self.random.randint(1, 3)))

    def pay(self):
        transfers = settling.open_transfers(self.game)
        if not transfers or self.random.random() < 0.2:
            return settling.withdraw_payment(self.game, self.random.randint(1, 3))
        paid = self.random.choice(transfers)
        events = settling.mark_paid(self.game, PaidTransferForm(*paid))
        left = settling.open_transfers(self.game.evolved([(len(self.facts) + 2, events[0])]))
        assert left == [one for one in transfers if one != paid]
        return events

    def play(self, moves, count):
        for _ in range(count):
            with suppress(Refusal):
                self.store(self.random.choice(moves)())
            self.check()

    def check(self):
        game = self.game
        assert sum(game.balances().values()) + game.pot == 0
        assert game.pot >= 0
        if isinstance(game, Kratzen):
            assert game.pot % game.rules.rounding == 0
            for row in game.rows:
                money = game.flow(row)
                assert row.pot == money.stake - sum(money.payouts.values()) + sum(money.pay_ins.values())
        else:
            assert game.pot == 0
        if game.finished:
            assert settles(settling.open_transfers(game), settling.outstanding(game))


def kratzen_evening(random):
    rules = KratzenRulesForm(rounding=random.choice([1, 5, 10]), ante_when=random.choice(["every_deal", "empty_pot"]))
    (started,) = table.start(CONTEXT, KratzenForm("abend", tuple(range(1, random.randint(3, 9))), rules))
    evening = Evening(Kratzen(started, None), random, random_play, KratzenDealForm, KratzenCorrection)
    return evening, [evening.deal, evening.deal, evening.correct, evening.change_table]


def boston_evening(random):
    (started,) = game.start(CONTEXT, BostonForm("soir", (1, 2, 3, 4)))
    evening = Evening(Boston(started, None), random, random_bid, BostonDealForm, BostonCorrection)
    return evening, [evening.deal, evening.correct]


@pytest.mark.parametrize("begin", [kratzen_evening, boston_evening])
@pytest.mark.parametrize("seed", range(25))
def test_balances_and_pot_sum_to_zero_after_any_deals_corrections_and_payments(begin, seed):
    evening, moves = begin(Random(seed))
    evening.play(moves, 60)
    evening.store(play.finish(evening.game))
    evening.play([evening.pay, evening.pay, evening.correct], 12)
    assert evening.game.rows
    assert evening.game.corrections
    assert vars(evening.start.evolved(evening.facts)) == vars(evening.game)


def test_a_game_holds_2000_lines():
    evening, _ = kratzen_evening(Random(0))
    passed = msgspec.convert(PASSED, KratzenDealForm)
    (first,) = play.record_deal(evening.game, passed)
    evening.store([msgspec.structs.replace(first, line=line) for line in range(1, 2000)])
    evening.store(play.record_deal(evening.game, passed))
    with pytest.raises(Conflict, match="game_full"):
        play.record_deal(evening.game, passed)


def settles(transfers, balances):
    left = Counter(balances)
    for payer, payee, amount in transfers:
        assert amount > 0
        assert balances[payer] < 0 < balances[payee]
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


def shortest_by_search(balances):
    """Hands the first balance over to each opposite one in turn, and goes on from there."""
    if not any(balances):
        return 0
    first, *rest = (balance for balance in balances if balance)
    return 1 + min(
        shortest_by_search([*rest[:index], other + first, *rest[index + 1 :]])
        for index, other in enumerate(rest)
        if other * first < 0
    )


def summing_to_zero(amounts):
    return dict(enumerate([*amounts, -sum(amounts)], 1))


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=8))
def test_settling_up_is_as_short_as_a_brute_force_search_finds(amounts):
    balances = summing_to_zero(amounts)
    transfers = fewest_transfers(balances)
    assert settles(transfers, balances)
    assert len(transfers) == shortest_by_search(list(balances.values()))


@pytest.mark.parametrize("seed", range(5))
def test_twelve_players_with_a_balance_are_still_settled_exactly(seed):
    random = Random(seed)
    # No two cancel out, so four groups of three, at two transfers each, cannot be bettered.
    losses = [(random.randrange(11, 99, 2), random.randrange(11, 99, 2)) for _ in range(4)]
    amounts = [amount for one, other in losses for amount in (-one, -other, one + other)]
    random.shuffle(amounts)
    balances = dict(enumerate([*amounts, 0, 0], 1))
    transfers = fewest_transfers(balances)
    assert settles(transfers, balances)
    assert len(transfers) == 8


@given(st.lists(st.integers(-5000, 5000), min_size=15, max_size=40))
def test_a_crowd_settles_with_fewer_transfers_than_players(amounts):
    balances = summing_to_zero(amounts)
    transfers = fewest_transfers(balances)
    assert settles(transfers, balances)
    assert len(transfers) < len(balances)
