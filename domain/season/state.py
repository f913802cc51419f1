"""The state of a season. Only `evolve` changes one, and only while it is a private copy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from domain.core.corrections import AppliedCorrection
from domain.core.facts import Part, Recorded, StreamEvent, TextRef
from domain.core.mentions import texts_named
from domain.core.messages import Message, say
from domain.core.refusals import Conflict, Impossible, NotFound
from domain.season import parts
from domain.season.boompje import Boompje
from domain.season.points import Points
from domain.season.rules import MAX_ROUNDS, Rulebook

if TYPE_CHECKING:
    from domain.bank.events import (
        BankBalanceNoted,
        BankBalanceWithdrawn,
        MovementImported,
        MovementMatched,
        MovementSetAside,
        StatementImported,
    )
    from domain.corrections.disputes import DisputeRaised, DisputeSettled
    from domain.kas.audit import AuditSigned
    from domain.kas.entries import AnyMoneyEvent
    from domain.season.attendance import PlayerSignedIn
    from domain.season.bulletins import BulletinPublished
    from domain.season.title import ContenderForfeited, TiebreakDrawn


LONGEST_SEASON = timedelta(days=366)  # from its first day to its last, if it has a calendar of its own
MAX_BOOMPJES = 20_000

DrawOutCause = Literal[
    "by_hand", "volunteer", "fewest_today", "longest_ago", "fewest_this_season", "most_boompjes", "lot"
]


class Day(Struct, frozen=True):
    number: int  # stays with the day when it moves, so that calendars follow it
    date: date
    changed_at: int
    present: Mapping[int, PlayerSignedIn] = {}
    left: frozenset[int] = frozenset()  # signed in, and out again
    closed_at: int | None = None
    bulletin: int | None = None  # the latest that runs through this day
    reason: TextRef | None = None  # why it was cancelled


class Round(Struct, frozen=True):
    date: date
    number: int
    seed: int | None
    boompjes: tuple[int, ...]
    drawn_out: Mapping[int, DrawOutCause] = {}
    gave_up_seat: frozenset[int] = frozenset()  # in a swap
    lapsed: bool = False  # its day left the calendar, and it only comes back if one of its boompjes is restored


class Result(Struct, frozen=True):
    """An imported boompje of one player, without its sheet."""

    number: int
    date: date
    round: int
    member: int
    points: Points
    dames: int
    void: bool = False


class Dispute(Struct, frozen=True):
    raised: Recorded[DisputeRaised]
    settled: Recorded[DisputeSettled] | None = None


class Holdings(Struct, frozen=True):
    """What one number has in a season, besides its entries and disputes."""

    boompjes: tuple[int, ...] = ()
    results: tuple[int, ...] = ()
    draw_outs: tuple[int, ...] = ()  # each round by its first boompje, which holds when a day is moved
    days: tuple[Day, ...] = ()
    table: int | None = None
    in_tiebreak: bool = False


class Merge(Struct, frozen=True):
    """All that it takes to undo one. The last two are of the member who remains, from before."""

    into: int
    position: int
    had: Holdings
    own_guest: bool
    own_table: int | None


class Import(Struct, frozen=True):
    """A command that brought in sheets or results."""

    first: Recorded[object]
    boompjes: tuple[int, ...]
    filled: Mapping[int, tuple[int, ...] | None]  # those that were drawn before, each with the dames noted on it
    drawn_out: Mapping[int, tuple[int, ...]]  # by boompje: its players who had been drawn out of its round
    results: tuple[int, ...]
    may_be_typed: bool  # a file that only fills one boompje leaves the same two events as typing its totals does
    undone_by: int | None = None

    def wrote(self, position: int) -> bool:
        return self.first.position <= position <= self.first.last

    def contents(self) -> list[Part]:
        """What a later correction would change of it."""
        return [*map(parts.sheet_corrections, self.boompjes), *map(parts.result, self.results)]


class Intake(Struct):
    """What the events of one command bring in, which tells whether it is an import."""

    boompjes: list[int] = []
    results: list[int] = []
    drawn_out: dict[int, tuple[int, ...]] = {}
    bulletins: int = 0  # a command that decides the title ends with one, whatever else it is


CorrectedPart = Boompje | Round | Rulebook | Result | bool | None
"""What a correction can change. The flag is whether someone is a guest; a merge or a whole import is no one part."""


class Treasury(Struct, frozen=True, dict=True):
    statements: tuple[Recorded[StatementImported], ...] = ()
    undone: frozenset[int] = frozenset()  # those statements, counted from 1
    movements_undone: int = 0  # their numbers are not used again
    movements: Mapping[int, Recorded[MovementImported]] = {}
    matches: Mapping[int, MovementMatched] = {}  # by movement
    set_aside: Mapping[int, MovementSetAside] = {}
    balances: tuple[Recorded[BankBalanceNoted | BankBalanceWithdrawn], ...] = ()
    sign_offs: tuple[Recorded[AuditSigned], ...] = ()

    def movement(self, number: int) -> MovementImported:
        if number not in self.movements:
            raise NotFound("not_found", "There is no movement {movement}.", movement=number)
        return self.movements[number].data

    def movements_of(self, statement: int) -> set[int]:
        """Those that one command brought in with it."""
        command = self.statements[statement - 1].last
        return {number for number, one in self.movements.items() if one.last == command}

    @cached_property
    def bank_texts(self) -> frozenset[str]:
        """The ids of all that the bank said with its movements."""
        return frozenset(text.text_id for one in self.movements.values() for text in texts_named(one.data))


class Season(Struct):
    id: str
    start_year: int
    rules: Rulebook
    days: dict[date, Day] = {}
    own_calendar: bool = False  # it runs from its first day, and not from September to August
    side: bool | None = None  # as it was said. Where it was not, the club's other seasons decide
    fixed_tables: dict[int, int] = {}  # by member
    cancelled: tuple[Day, ...] = ()
    days_removed: int = 0  # their numbers are not used again
    rounds: dict[tuple[date, int], Round] = {}
    boompjes: dict[int, Boompje] = {}
    seated: dict[int, tuple[int, ...]] = {}  # an index: the boompjes that a member has, or once had, a seat in
    results: dict[int, Result] = {}
    guests: frozenset[int] = frozenset()
    guests_corrected: frozenset[int] = frozenset()  # a correction has said whether they are one
    bulletins: tuple[Recorded[BulletinPublished], ...] = ()
    finished: bool = False
    stages: tuple[TiebreakDrawn, ...] = ()
    forfeits: tuple[ContenderForfeited, ...] = ()
    tiebreak_dates: Mapping[tuple[int, ...], date] = {}
    corrections: dict[int, AppliedCorrection[CorrectedPart]] = {}
    disputes: dict[int, Dispute] = {}
    entries: dict[int, Recorded[AnyMoneyEvent]] = {}
    treasury: Treasury = Treasury()
    merges: dict[int, Merge] = {}  # those in force, by the number that was merged
    imports: dict[int, Import] = {}  # by the position of their last event

    @property
    def first_date(self) -> date:
        if self.own_calendar:
            return min(self.days or [day.date for day in self.cancelled])
        return date(self.start_year, 9, 1)

    @property
    def last_date(self) -> date:
        return self.first_date + LONGEST_SEASON if self.own_calendar else date(self.start_year + 1, 8, 31)

    @property
    def is_one_day(self) -> bool:
        """A tournament evening."""
        return self.own_calendar and len(self.days) <= 1

    @property
    def is_event(self) -> bool:
        """It has a winner, and no champion. Only its own log is asked, so that its pages can be cached."""
        return self.is_one_day if self.side is None else self.side

    @property
    def last_round(self) -> int:
        return self.rules.rounds + self.rules.extra_rounds

    def is_extra(self, round: int) -> bool:
        """An extra round is for those who ask, and sitting it out costs no turn."""
        return round > self.rules.rounds

    def day(self, when: date) -> Day:
        if when not in self.days:
            raise NotFound("not_a_play_day", "{date} is not a play day. Add it to the calendar first.", date=when)
        return self.days[when]

    def round(self, when: date, number: int) -> Round:
        if number not in (round.number for round in self.rounds_of(self.day(when).date)):
            raise NotFound("not_found", "Round {round} of {date} has not been drawn.", round=number, date=when)
        return self.rounds[when, number]

    def rounds_of(self, when: date) -> list[Round]:
        drawn = (self.rounds.get((when, number)) for number in range(1, MAX_ROUNDS + 1))
        return [round for round in drawn if round and (not round.lapsed or self.tables(round))]

    def results_of(self, when: date) -> list[Result]:
        return [result for result in self.results.values() if result.date == when and not result.void]

    def next_round(self, when: date) -> int:
        taken = [*(round.number for round in self.rounds_of(when)), *(one.round for one in self.results_of(when))]
        return max(taken, default=0) + 1

    def boompje(self, number: int) -> Boompje:
        if number not in self.boompjes:
            raise NotFound("not_found", "There is no boompje {boompje}.", boompje=number)
        return self.boompjes[number]

    def named_boompje(self, number: int) -> Boompje:
        """As `boompje`, for a number that came in a body and not in an address."""
        if number not in self.boompjes:
            raise Impossible("unknown_boompje", "There is no boompje {boompje}.", field="boompje", boompje=number)
        return self.boompjes[number]

    def new_boompje_numbers(self, count: int) -> range:
        if len(self.boompjes) + count > MAX_BOOMPJES:
            raise Conflict("too_many_boompjes", "A season can hold {most} boompjes.", most=MAX_BOOMPJES)
        return range(len(self.boompjes) + 1, len(self.boompjes) + 1 + count)

    def tables(self, round: Round) -> list[Boompje]:
        """A void boompje frees its seats."""
        return [self.boompjes[number] for number in round.boompjes if not self.boompjes[number].void]

    def playing_in(self, when: date, round: int) -> set[int]:
        drawn = self.rounds.get((when, round))
        seated = {member for table in self.tables(drawn) for member in table.players} if drawn else set()
        return seated | {result.member for result in self.results_of(when) if result.round == round}

    def league_boompjes(self, through: date = date.max) -> Iterator[Boompje]:
        """All but the void ones and the tiebreak."""
        return (one for one in self.boompjes.values() if one.date <= through and not (one.void or one.tiebreak))

    def days_played(self) -> set[date]:
        imported = {result.date for result in self.results.values() if not result.void}
        return imported | {boompje.date for boompje in self.league_boompjes()}

    @property
    def has_entries(self) -> bool:
        """Whether there is any play or money in it."""
        return bool(self.days_played() or self.entries)

    def missing_sheets(self, through: date = date.max) -> tuple[int, ...]:
        return tuple(one.number for one in self.league_boompjes(through) if one.finish is None)

    def open_disputes(self) -> tuple[int, ...]:
        return tuple(number for number, dispute in self.disputes.items() if dispute.settled is None)

    def is_closed(self, boompje: Boompje) -> bool:
        """Whether its table and the scorer can no longer mend it.

        A boompje closes with its day or its season. A tiebreak goes on until it is decided, whatever its day does.
        """
        day = self.days.get(boompje.date)
        day_is_over = day is None or day.closed_at is not None
        return day_is_over and boompje.status != "open" if boompje.tiebreak else day_is_over or self.finished

    def day_closed_on(self, boompje: Boompje) -> bool:
        """Whether its day was closed after the last that was written on it."""
        day = self.days.get(boompje.date)
        last_written = max([boompje.drawn_at, *(line.changed_at for line in boompje.lines)])
        return day is not None and (day.closed_at or 0) > last_written

    def entry(self, number: int) -> Recorded[AnyMoneyEvent]:
        if number not in self.entries:
            raise NotFound("not_found", "There is no entry {entry}.", entry=number)
        return self.entries[number]

    def bulletin(self, number: int, field: str | None = None) -> Recorded[BulletinPublished]:
        if not 1 <= number <= len(self.bulletins):
            raise NotFound("not_found", "There is no bulletin {bulletin}.", field=field, bulletin=number)
        return self.bulletins[number - 1]

    def money(self) -> Iterator[AnyMoneyEvent]:
        return (record.data for record in self.entries.values())

    def check_running(self) -> None:
        if self.finished:
            raise Conflict("season_finished", "The season is finished. The board can reopen it.")


class SeasonEvent(StreamEvent[Season], frozen=True):
    label: ClassVar[Message] = say("The sheet is changed")  # its heading in a sheet's history and among corrections

    def opened_season(self) -> Season:
        raise TypeError(f"a season cannot begin with {type(self).__name__}")

    def add_to(self, intake: Intake, season: Season) -> None:
        """For the few events that an import is known by. `season` is as it was before their command."""


def in_play(boompje: Boompje) -> bool:
    """Whether its sheet holds anything that counts. Struck lines do not."""
    return bool(boompje.rows or boompje.finish or boompje.noted_dames)
