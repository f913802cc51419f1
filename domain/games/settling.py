"""Settling up after a game: what has been paid, and what is still to pay."""

from collections.abc import Iterable
from typing import Any

from msgspec import field
from msgspec.structs import replace

from domain.core.facts import Event, Form, MemberNumber
from domain.core.glossary import Amount, Payee, Payer
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict, NotFound
from domain.games.play import check_finished
from domain.games.state import Amounts, Game, GameEvent, Payment, added
from domain.games.transfers import Transfer, fewest_transfers


def payments(game: Game[Any]) -> list[Payment]:
    return [payment for payment in game.payments.values() if not payment.withdrawn]


def outstanding(game: Game[Any]) -> Amounts:
    """What each player has still to get, or below zero to pay."""
    return _after(game.balances(), payments(game))


def open_transfers(game: Game[Any]) -> list[Transfer]:
    """Paying one transfer leaves the others as they were announced. Only a correction draws up new ones."""
    if not game.finished:
        return []
    paid = payments(game)
    earlier = [payment for payment in paid if payment.position < game.balanced_at]
    left = _after(game.balances(), earlier)
    transfers = fewest_transfers(left)
    for payment in paid[len(earlier) :]:
        left = _after(left, [payment])
        transfer = Transfer(payment.payer, payment.payee, payment.amount)
        if transfer in transfers:
            transfers.remove(transfer)
        else:  # it was drawn up around a payment that has been withdrawn since
            transfers = fewest_transfers(left)
    return transfers


class PaidTransferForm(Form, frozen=True):
    """One of the ledger's `transfers`, as it stands there."""

    payer: Payer = field(name="from")
    payee: Payee = field(name="to")
    amount: Amount


class TransferPaid(GameEvent, frozen=True):
    payment: int
    payer: MemberNumber
    payee: MemberNumber
    amount: int

    def apply(self, game: Game[Any], position: int) -> None:
        game.payments[self.payment] = Payment(self.payment, self.payer, self.payee, self.amount, position)

    def in_words(self) -> Message:
        return say("{payer} has paid {payee}.", payer=Who(self.payer), payee=Who(self.payee))


def mark_paid(game: Game[Any], form: PaidTransferForm) -> list[Event]:
    check_finished(game)
    if Transfer(form.payer, form.payee, form.amount) not in open_transfers(game):
        raise Conflict(
            "no_such_transfer",
            "{payer} does not have to pay {payee} this amount. It may be paid already: look at the list again.",
            payer=Who(form.payer),
            payee=Who(form.payee),
        )
    return [TransferPaid(len(game.payments) + 1, form.payer, form.payee, form.amount)]


class PaymentWithdrawn(GameEvent, frozen=True):
    """A transfer was marked paid by mistake."""

    payment: int
    payer: MemberNumber
    payee: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.payments[self.payment] = replace(game.payments[self.payment], withdrawn=True)

    def in_words(self) -> Message:
        return say("The payment of {payer} to {payee} is taken back.", payer=Who(self.payer), payee=Who(self.payee))


def withdraw_payment(game: Game[Any], number: int) -> list[Event]:
    if number not in game.payments:
        raise NotFound("not_found", "There is no payment {number}.", number=number)
    payment = game.payments[number]
    return [] if payment.withdrawn else [PaymentWithdrawn(number, payment.payer, payment.payee)]


def _after(balances: Amounts, paid: Iterable[Payment]) -> Amounts:
    return added(balances, *({one.payer: one.amount, one.payee: -one.amount} for one in paid))
