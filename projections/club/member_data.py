"""All that a club holds about one member, without what is somebody else's."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import Annotated

from domain.bank.rows import Details
from domain.bank.traces import Movement
from domain.club.directory import bare_letters
from domain.club.person import Person
from domain.core.fields import about
from domain.core.glossary import Date, RecordedAt
from domain.games.running_balance import Kind
from projections.club.views import MemberView, TokenView
from projections.core.views import View
from projections.corrections.history import DisputeView
from projections.games.ledgers import GamePayment, GameTransfer
from projections.games.totals import BalancePayment
from projections.kas.statements import Statement, StatementLine
from projections.season.standings.players import PlayerView


class MemberChange(View, frozen=True):
    recorded_at: RecordedAt
    summary: str


class MemberSeason(View, frozen=True):
    season: str
    player: PlayerView
    signed_in: list[dt.date]
    fixed_table: int | None
    disputes: list[DisputeView]
    put_away_lines: Annotated[list[StatementLine], about("Money that left the account when the season was put away.")]


class MemberGame(View, frozen=True):
    id: str
    name: str
    date: Date
    deals: int
    balance: int
    paid: list[GamePayment]


class MemberGames(View, frozen=True):
    """Amounts are Rappen in Kratzen, and fiches in Boston. `transfers` and `paid` are of the running balance."""

    kind: Kind
    games: list[MemberGame]
    transfers: list[GameTransfer]
    paid: list[BalancePayment]


class MemberMovement(View, frozen=True):
    """`amount` and `message` are null if it is for another member too, and the account if it is not their own."""

    date: Date
    amount: int | None
    message: str | None
    counterparty: str | None
    counterparty_account: str | None


class MemberData(MemberView, frozen=True):
    names: Annotated[list[str], about("Every name and spelling, also of numbers that were merged into theirs.")]
    emails: Annotated[list[str], about("Their address, and those of such numbers.")]
    tokens: Annotated[list[TokenView], about("Their cards, and the tokens that are labelled with their name.")]
    past_titles: Annotated[list[int], about("The start years for which the past champions have their name.")]
    history: Annotated[list[MemberChange], about("What the club's log says of them, mail included.")]
    seasons: list[MemberSeason]
    account: Annotated[Statement | None, about("Over all years. Null in a club without a season.")]
    movements: list[MemberMovement]
    games: list[MemberGames]
    remarks: Annotated[int, about("How many texts name them. Those may be about others too, so they are not given.")]


def own_movements(person: Person, movements: Iterable[Movement]) -> Iterator[MemberMovement]:
    """A name alone may be a stranger's, so an account is their own only once it has also paid for them."""
    movements = sorted(movements, key=lambda one: one.details.date)
    paid_for_them = {_payer(one.details) for one in movements if not one.members.isdisjoint(person.numbers)}
    for details, members, _ in movements:
        own_account = _payer(details) in paid_for_them and person.is_named_in(details.counterparty)
        booked_for = members - {None}
        for_nobody_else = booked_for.issubset(person.numbers)
        if own_account or (booked_for and for_nobody_else):
            yield MemberMovement(
                details.date,
                *((details.amount, details.message) if for_nobody_else else (None, None)),
                *((details.counterparty, details.counterparty_account) if own_account else (None, None)),
            )


def _payer(details: Details) -> tuple[str, str]:
    return bare_letters(details.counterparty_account), bare_letters(details.counterparty)
