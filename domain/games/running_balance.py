"""All of a club's finished games of one kind, settled together.

A payment on the running balance belongs to no game, so it is an event of the club. With it, each finished game carries
what it has outstanding over to the balance. Money is thus asked for by a game or by the balance alone, and a later
correction leaves its game only the difference.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Literal, Self

from msgspec import Struct, field

from domain.club.context import Context
from domain.club.state import Club, ClubEvent, remaining
from domain.core.facts import Form, MemberNumber, Part, Recorded
from domain.core.fields import check_bounds, within
from domain.core.glossary import Amount, Payee, Payer
from domain.core.messages import Message, Who, say
from domain.games.play import CEILING
from domain.games.settling import has_paid, no_such_payment, no_such_transfer, outstanding, payments, taken_back
from domain.games.state import Game, GameEvent, Share, added
from domain.games.transfers import Transfer, after_paying, transfers_left

Kind = Literal["kratzen", "boston"]

NEWS_TRAVELS = dt.timedelta(days=8)  # what was ticked off at the table may reach the kassier on next week's evening


class GameAccount(Struct, frozen=True):
    """What the running balance needs of a game. One that was reopened counts for what it had carried over."""

    to_carry: dict[int, int]
    carried: dict[int, dict[int, int]]  # by the payment that it was carried with
    paid: list[tuple[Transfer, dt.datetime]]  # in the game itself


def account_of(game: Game[Any], time_of: Callable[[int], dt.datetime]) -> GameAccount:
    left = {member: amount for member, amount in outstanding(game).items() if amount and game.finished}
    carried = {payment: dict(game.carried_with(payment)) for payment in game.carried}
    return GameAccount(left, carried, [(one.transfer, time_of(one.position)) for one in payments(game)])


class BalancesCarried(GameEvent, frozen=True):
    """What the game had outstanding went to the running balance, with the club's payment of this number."""

    payment: int
    shares: tuple[Share, ...]

    def apply(self, game: Game[Any], position: int) -> None:
        game.carried[self.payment], game.balanced_at = self.shares, position

    def in_words(self) -> Message:
        return say("This game is settled together with the others, on the running balance.")


def carry_over(account: GameAccount, payment: int) -> list[BalancesCarried]:
    return [BalancesCarried(payment, tuple(Share(*one) for one in account.to_carry.items()))]


def transfer_part(kind: Kind, payer: int, payee: int) -> Part:
    return ("transfer", kind, payer, payee)


class BalancePaid(ClubEvent, frozen=True):
    """`payment` counts the club's payments for this kind of game."""

    kind: Kind
    payment: int
    payer: MemberNumber
    payee: MemberNumber
    amount: int
    date: dt.date

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.balance_payments[self.kind, self.payment] = self

    def changes(self, club: Club) -> Iterable[Part]:
        return [transfer_part(self.kind, self.payer, self.payee)]

    def in_words(self) -> Message:
        return has_paid(self.payer, self.payee)


class RunningBalance:
    def __init__(self, club: Club, kind: Kind, accounts: Sequence[GameAccount]) -> None:
        self.kind = kind
        self.made = [one for one in club.balance_payments.values() if one.kind == kind]
        # A game follows a merge by itself. These keep their numbers, so that undoing it gives each their own back.
        self.paid = {
            one.payment: Transfer(remaining(club.members, one.payer), remaining(club.members, one.payee), one.amount)
            for one in self.made
            if (kind, one.payment) not in club.balance_payments_withdrawn
        }
        self.paid_in_games = [one for account in accounts for one in account.paid]
        self._to_carry = [one.to_carry for one in accounts if one.to_carry]
        self._carried: dict[int, dict[int, int]] = {}
        for account in accounts:
            for payment, amounts in account.carried.items():
                self._carried[payment] = added(self._carried.get(payment, {}), amounts)
        self._due = added(*self._to_carry, *self._carried.values())

    @property
    def next_payment(self) -> int:
        return len(self.made) + 1

    @property
    def listed_from(self) -> int:
        """The first payment since the transfers were drawn up. Only a change in what the games ask does that anew."""
        return self.next_payment if self._to_carry else max(self._carried, default=1)

    def outstanding(self) -> dict[int, int]:
        return after_paying(self._due, self.paid.values())

    def transfers(self) -> list[Transfer]:
        first = self.listed_from
        earlier = [one for number, one in self.paid.items() if number < first]
        return transfers_left(after_paying(self._due, earlier), list(self.paid.values())[len(earlier) :])

    def cleared_through(self) -> int:
        """The last payment after which nothing that had been carried over was left to pay, or else 0."""
        left: dict[int, int] = {}
        cleared = 0
        for number in range(1, self.next_payment):
            paid = [self.paid[number]] if number in self.paid else []
            left = after_paying(added(left, self._carried.get(number, {})), paid)
            cleared = cleared if any(left.values()) else number
        return cleared


class BalancePaymentForm(Form, frozen=True):
    """One of the totals' `transfers`, or a part of one."""

    payer: Payer = field(name="from")
    payee: Payee = field(name="to")
    amount: Annotated[Amount, within(1, 1000 * CEILING)]


def pay(balance: RunningBalance, context: Context, form: BalancePaymentForm) -> BalancePaid:
    check_bounds(form)
    paid = Transfer(form.payer, form.payee, form.amount)
    listed = next((one for one in balance.transfers() if one.covers(paid)), None)
    if listed is None:
        raise no_such_transfer(form.payer, form.payee)
    if paid != listed:
        _warn_of_same_part(balance, context, paid)
    return BalancePaid(balance.kind, balance.next_payment, *paid, context.today)


def _warn_of_same_part(balance: RunningBalance, context: Context, part: Transfer) -> None:
    """The other way round needs no question: after a payment here, no game asks for that money."""
    today = (one.payment for one in balance.made if one.date == context.today)
    in_games = [at for one, at in balance.paid_in_games if one == part and context.now - at < NEWS_TRAVELS]
    payer, payee = Who(part.payer), Who(part.payee)
    if part in map(balance.paid.get, today):
        again = say(
            "{payer} has paid {payee} this amount today already. Is this another payment?", payer=payer, payee=payee
        )
        context.warn("booked_before", again)
    elif in_games:
        again = say(
            "On {date} a game recorded that {payer} paid {payee} this amount. Is this another payment?",
            date=max(in_games).astimezone(context.now.tzinfo).date(),
            payer=payer,
            payee=payee,
        )
        context.warn("booked_before", again)


class BalancePaymentWithdrawn(ClubEvent, frozen=True):
    """What the games carried over with it stays on the running balance."""

    kind: Kind
    payment: int
    payer: MemberNumber
    payee: MemberNumber

    def apply(self, club: Club, record: Recorded[Self]) -> None:
        club.balance_payments_withdrawn |= {(self.kind, self.payment)}

    def changes(self, club: Club) -> Iterable[Part]:
        return [transfer_part(self.kind, self.payer, self.payee)]

    def in_words(self) -> Message:
        return taken_back(self.payer, self.payee)


def withdraw(club: Club, kind: Kind, number: int) -> list[BalancePaymentWithdrawn]:
    if (kind, number) in club.balance_payments_withdrawn:
        return []
    if (paid := club.balance_payments.get((kind, number))) is None:
        raise no_such_payment(number)
    return [BalancePaymentWithdrawn(kind, number, paid.payer, paid.payee)]
