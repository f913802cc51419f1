"""Settling up after a game: what has been paid, and what is still to pay."""

from typing import Any

from msgspec import field
from msgspec.structs import replace

from domain.core.facts import Event, Form, MemberNumber
from domain.core.glossary import Amount, Payee, Payer
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict, NotFound
from domain.games.play import check_finished
from domain.games.state import Amounts, Game, GameEvent, Payment, added
from domain.games.transfers import Transfer, after_paying, transfers_left


def payments(game: Game[Any]) -> list[Payment]:
    return [payment for payment in game.payments.values() if not payment.withdrawn]


def outstanding(game: Game[Any]) -> Amounts:
    """What each player has still to get, or below zero to pay, but for what went to the running balance."""
    return after_paying(_to_settle_here(game), (one.transfer for one in payments(game)))


def carried(game: Game[Any]) -> Amounts:
    return added(*map(game.carried_with, game.carried))


def open_transfers(game: Game[Any]) -> list[Transfer]:
    """Only a correction draws up new ones."""
    if not game.finished:
        return []
    earlier = [one.transfer for one in payments(game) if one.position < game.balanced_at]
    later = [one.transfer for one in payments(game)[len(earlier) :]]
    return transfers_left(after_paying(_to_settle_here(game), earlier), later)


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
        return has_paid(self.payer, self.payee)


def mark_paid(game: Game[Any], form: PaidTransferForm) -> list[Event]:
    check_finished(game)
    if Transfer(form.payer, form.payee, form.amount) not in open_transfers(game):
        raise no_such_transfer(form.payer, form.payee)
    return [TransferPaid(len(game.payments) + 1, form.payer, form.payee, form.amount)]


class PaymentWithdrawn(GameEvent, frozen=True):
    """A transfer was marked paid by mistake."""

    payment: int
    payer: MemberNumber
    payee: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.payments[self.payment] = replace(game.payments[self.payment], withdrawn=True)

    def in_words(self) -> Message:
        return taken_back(self.payer, self.payee)


def withdraw_payment(game: Game[Any], number: int) -> list[Event]:
    if number not in game.payments:
        raise no_such_payment(number)
    payment = game.payments[number]
    return [] if payment.withdrawn else [PaymentWithdrawn(number, payment.payer, payment.payee)]


def has_paid(payer: int, payee: int) -> Message:
    return say("{payer} has paid {payee}.", payer=Who(payer), payee=Who(payee))


def taken_back(payer: int, payee: int) -> Message:
    return say("The payment of {payer} to {payee} is taken back.", payer=Who(payer), payee=Who(payee))


def no_such_transfer(payer: int, payee: int) -> Conflict:
    return Conflict(
        "no_such_transfer",
        "{payer} does not have to pay {payee} this amount. It may be paid already: look at the list again.",
        payer=Who(payer),
        payee=Who(payee),
    )


def no_such_payment(number: int) -> NotFound:
    return NotFound("not_found", "There is no payment {number}.", number=number)


def _to_settle_here(game: Game[Any]) -> Amounts:
    return added(game.balances(), {member: -amount for member, amount in carried(game).items()})
