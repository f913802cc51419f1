"""A club's games of one kind, taken together."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from msgspec import Struct

from domain.core.facts import TextRef
from domain.core.fields import about
from domain.core.glossary import Date, GameDate, GameName, Member, Name, Position, Pot
from domain.games.running_balance import GameAccount, RunningBalance, account_of
from domain.games.settling import outstanding
from domain.games.state import Game, added
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.games.ledgers import GamePayment, GameStatus, GameTransfer, game_date, status


class GameDigest(Struct, frozen=True):
    """All that the list and the totals need of a game."""

    id: str
    name: TextRef | None
    date: dt.date | None
    started_at: dt.datetime
    status: GameStatus
    deals: int
    pot: int
    balances: dict[int, int]
    dealt_in: dict[int, int]
    concerns: set[int]  # the players, and whoever a correction took out after they had paid
    account: GameAccount


def digest(game: Game[Any], time_of: Callable[[int], dt.datetime]) -> GameDigest:
    return GameDigest(
        id=game.id,
        name=game.name,
        date=game.date,
        started_at=game.started_at,
        status=status(game),
        deals=len(game.rows),
        pot=game.pot,
        balances=dict(game.balances()),
        dealt_in=dict(Counter(member for row in game.rows for member in row.seats)),
        concerns=set(outstanding(game)),
        account=account_of(game, time_of),
    )


class GameSummary(View, frozen=True):
    """`settled` is true once the game is finished and nothing is left to pay, in it or on the running balance."""

    id: str
    status: GameStatus
    settled: bool
    players: tuple[int, ...]
    deals: int
    started_at: dt.datetime
    name: GameName
    date: GameDate


def summary(game: GameDigest, name: str | None, cleared_through: int, localizer: Localizer) -> GameSummary:
    paid_off = not game.account.to_carry and max(game.account.carried, default=0) <= cleared_through
    date = game_date(game.date, game.started_at, localizer)
    settled = game.status == "finished" and paid_off
    return GameSummary(
        game.id, game.status, settled, tuple(game.balances), game.deals, game.started_at, name or game.id, date
    )


class GameTotal(View, frozen=True):
    """`outstanding` is the running balance: what finished games leave the player still to get, or below zero to pay."""

    member: Member
    name: Name | None
    games: int
    deals: int
    balance: int
    outstanding: int


class BalancePayment(GamePayment, frozen=True):
    date: Date
    listed: Annotated[bool, about("Whether it was made since the `transfers` were last drawn up.")]


class GameTotals(View, frozen=True):
    """Best first. `pot` is what lies on the tables of open games: with the balances it sums to zero.

    `transfers` settle all finished games at once, and `paid` has the payments made on them. A member's card gets
    only its holder's row, games, transfers and payments.
    """

    totals: list[GameTotal]
    games: int
    pot: Pot
    position: Position
    transfers: list[GameTransfer]
    paid: list[BalancePayment]


def totals(
    games: Sequence[GameDigest], running: RunningBalance, only: int | None, position: int, localizer: Localizer
) -> GameTotals:
    """With `only`, what is that member's own."""
    left, first = running.outstanding(), running.listed_from
    played = Counter(member for game in games for member in game.balances)
    deals = added(*(game.dealt_in for game in games))
    rows = [
        GameTotal(member, localizer.name(member), played[member], deals.get(member, 0), balance, left.get(member, 0))
        for member, balance in added(dict.fromkeys(left, 0), *(game.balances for game in games)).items()
        if only in (None, member)
    ]
    rows.sort(key=lambda row: (-row.balance, row.member))
    transfers = [GameTransfer(*one) for one in running.transfers() if only in (None, one.payer, one.payee)]
    paid = [
        BalancePayment(*one, number, running.made[number - 1].date, number >= first)
        for number, one in running.paid.items()
        if only in (None, one.payer, one.payee)
    ]
    return GameTotals(rows, len(games), sum(game.pot for game in games), position, transfers, paid)
