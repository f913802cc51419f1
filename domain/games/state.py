"""A game as its events leave it. A subclass adds the rules of one game."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from domain.club.context import Context
from domain.core.corrections import AppliedCorrection
from domain.core.facts import Event, EventPart, MemberNumber, Recorded, TextRef, private_copy
from domain.core.lines import Line, Lines, find_line
from domain.core.mentions import members_named, renumbered
from domain.core.messages import Caution, Message
from domain.games.transfers import Transfer

if TYPE_CHECKING:
    from domain.games.play import DealRecorded, InsertGameLine, LineInserted, LineReplaced, ReplaceGameLine


E = TypeVar("E")

Amounts = Mapping[int, int]
"""By member."""


class Row(Struct, Generic[E], frozen=True):
    """A line in force, reckoned after all those before it."""

    line: int
    deal: int
    entry: E
    seats: tuple[int, ...]
    dealer: int
    scores: Amounts
    balances: Amounts
    pot_before: int
    pot: int


class Version(Struct, Generic[E], frozen=True):
    """What a line says: nothing while it is void, or before it was inserted."""

    line: int
    entry: E | None


class Payment(Struct, frozen=True):
    number: int
    payer: MemberNumber
    payee: MemberNumber
    amount: int
    position: int
    withdrawn: bool = False

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.payer, self.payee, self.amount)


class Share(EventPart, frozen=True):
    """What a member gets, or below zero pays."""

    member: MemberNumber
    amount: int


class Game(ABC, Generic[E]):
    """`E` is a deal as it is stored. Only `evolved` changes a game, and it does so on a copy."""

    recorded: ClassVar[type["DealRecorded[Any]"]]
    replaced: ClassVar[type["LineReplaced[Any]"]]
    inserted: ClassVar[type["LineInserted[Any]"]]

    def __init__(self, slug: str, seats: tuple[int, ...], started_at: dt.datetime) -> None:
        self.id = slug
        self.started_at = started_at
        self.date: dt.date | None = None
        self.name: TextRef | None = None
        self.seats = seats
        self.lines: Lines[E] = ()
        self.rows: list[Row[E]] = []
        self.corrections: dict[int, AppliedCorrection[Version[E]]] = {}
        self.payments: dict[int, Payment] = {}
        self.carried: dict[int, tuple[Share, ...]] = {}  # to the running balance, by the club's payment
        self.finished = False
        self.balanced_at = 0  # the position of the finish, or of the last correction or carrying over after it
        self.merges: set[int] = set()  # those of the club's that are in force here

    @abstractmethod
    def entry(self, form: Any, previous: Row[E] | None) -> E:
        """The deal that a form describes, at the table as it is now, or a refusal."""

    def corrected_entry(
        self,
        context: Context,
        form: "ReplaceGameLine[Any] | InsertGameLine[Any]",
        previous: Row[E] | None,
        at: E | None,
    ) -> E:
        """As `entry`, for a correction. `at` is the deal that now stands in its place, if any."""
        return self.entry(form.entry, previous)

    @abstractmethod
    def reckon(self, line: Line[E], previous: Row[E] | None) -> Row[E]:
        """Never refuses: a correction further up may have changed what this deal was played for."""

    def cautions(self, row: Row[E]) -> list[Caution]:
        return []

    def pot_shares(self) -> Amounts:
        """Who gets what is left in the pot when the game is finished."""
        return {}

    @property
    def last_row(self) -> Row[E] | None:
        return self.rows[-1] if self.rows else None

    @property
    def pot(self) -> int:
        return self.rows[-1].pot if self.rows and not self.finished else 0

    def balances(self) -> Amounts:
        """Those seated, in seat order, and then those who have left."""
        played = self.rows[-1].balances if self.rows else {}
        return added(dict.fromkeys(self.seats, 0), played, self.pot_shares() if self.finished else {})

    def carried_with(self, payment: int) -> Amounts:
        return {share.member: share.amount for share in self.carried[payment]}

    def everyone(self) -> set[int]:
        """Also those who only sat in a deal that an undo could bring back."""
        earlier = (one.before.entry for one in self.corrections.values())
        named = (*(line.entry for line in self.lines), *earlier, *self.payments.values(), *self.carried.values())
        return {*self.seats, *members_named(named)}

    def version(self, number: int) -> Version[E]:
        line = find_line(self.lines, number)
        return Version(number, None if line.void else line.entry)

    def rows_before(self, line: int | None) -> list[Row[E]]:
        if line is None:
            return self.rows
        index = [other.number for other in self.lines].index(line)
        return self.rows[: sum(not other.void for other in self.lines[:index])]

    def evolved(self, facts: Iterable[tuple[int, "GameEvent"]]) -> Self:
        """The game after these events, each with its position. Rows before the first changed line are kept."""
        game = private_copy(self)
        for position, event in facts:
            event.apply(game, position)
        for line in [line for line in game.lines if not line.void][len(game.rows) :]:
            game.rows.append(game.reckon(line, game.last_row))
        return game

    def renumber(self, old: int, new: int) -> None:
        self.seats = tuple(new if one == old else one for one in self.seats)
        self.lines, self.rows = renumbered(self.lines, old, new), []
        self.corrections = {number: renumbered(one, old, new) for number, one in self.corrections.items()}
        self.payments = {number: renumbered(one, old, new) for number, one in self.payments.items()}
        self.carried = {number: renumbered(one, old, new) for number, one in self.carried.items()}


class GameEvent(Event, frozen=True):
    """It names nothing that it makes stale, because every write in a game rests on the whole game."""

    @abstractmethod
    def apply(self, game: Any, position: int) -> None:
        """Changes a private copy of the game that it belongs to."""

    @abstractmethod
    def in_words(self) -> Message:
        """One sentence, for telling someone what another person did."""


def facts(records: Sequence[Recorded[GameEvent]]) -> Iterable[tuple[int, GameEvent]]:
    return ((record.position, record.data) for record in records)


def added(*amounts: Amounts) -> dict[int, int]:
    total: dict[int, int] = {}
    for part in amounts:
        for member, amount in part.items():
            total[member] = total.get(member, 0) + amount
    return total


def next_row(line: Line[E], previous: Row[E] | None, seats: tuple[int, ...], dealer: int, scores: Amounts) -> Row[E]:
    """Whatever the players lose together goes into the pot, so that balances and pot always sum to zero."""
    deal, balances, pot = (previous.deal, previous.balances, previous.pot) if previous else (0, {}, 0)
    pot_after = pot - sum(scores.values())
    return Row(line.number, deal + 1, line.entry, seats, dealer, scores, added(balances, scores), pot, pot_after)


def dealer_in_turn(seats: tuple[int, ...], previous: Row[Any] | None) -> int:
    """One seat on from the last dealer. If they have left, the first after them who is still there."""
    if previous is None:
        return seats[0]
    table = seats if previous.dealer in seats else previous.seats
    after = table.index(previous.dealer) + 1
    return next((member for member in table[after:] + table[:after] if member in seats), seats[0])
