import datetime as dt
from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.core.facts import BoompjeNumber, EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.messages import Message, Who, say
from domain.season import parts
from domain.season.rules import Rulebook
from domain.season.seats import change_boompje, seat_tables, swap_places
from domain.season.state import CorrectedPart, Day, DrawOutCause, Intake, Result, Round, Season, SeasonEvent


class SeasonOpened(SeasonEvent, frozen=True):
    season: str
    start_year: int | None  # none if it has a calendar of its own, and does not run from September to August
    rules: Rulebook
    days: tuple[dt.date, ...]

    def opened_season(self) -> Season:
        days = {day: Day(number, day, changed_at=1) for number, day in enumerate(self.days, 1)}
        start_year = self.start_year or self.days[0].year
        return Season(self.season, start_year, self.rules, days, own_calendar=self.start_year is None)

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        """The season was made of it."""

    def changes(self, season: Season) -> Iterator[Part]:
        yield from ()

    def in_words(self) -> Message:
        return say("“{name}” is started.", name=self.season)


class DayAdded(SeasonEvent, frozen=True):
    date: dt.date

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.date] = Day(len(season.days) + len(season.cancelled) + 1, self.date, record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date))

    def in_words(self) -> Message:
        return say("{date} is now a play day.", date=self.date)


class DayMoved(SeasonEvent, frozen=True):
    """A day that was played takes its rounds along, with these boompjes and imported results."""

    date: dt.date
    to: dt.date
    boompjes: tuple[BoompjeNumber, ...] = ()
    results: tuple[int, ...] = ()

    label: ClassVar[Message] = say("The day is moved")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.to] = replace(season.days.pop(self.date), date=self.to, changed_at=record.position)
        if self.boompjes or self.results:
            _move_play(season, self)
        _lapse_rounds(season, self.date)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date), parts.end_of_day(self.date), parts.day(self.to))
        yield from map(parts.sheet, self.boompjes)

    def in_words(self) -> Message:
        return say("The play day of {date} is moved to {to}.", date=self.date, to=self.to)


class DayCancelled(SeasonEvent, frozen=True):
    date: dt.date
    reason: TextRef | None = None

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.cancelled += (replace(season.days.pop(self.date), changed_at=record.position, reason=self.reason),)
        _lapse_rounds(season, self.date)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.CALENDAR, parts.day(self.date), parts.end_of_day(self.date))

    def in_words(self) -> Message:
        return say("The play day of {date} is cancelled.", date=self.date)


def _lapse_rounds(season: Season, day: dt.date) -> None:
    """Rounds stay behind only when all their boompjes are void, so nobody has had a turn in them."""
    for round in season.rounds_of(day):
        season.rounds[day, round.number] = replace(round, drawn_out={}, lapsed=True)


def _move_play(season: Season, moved: DayMoved) -> None:
    def redated(part: CorrectedPart) -> CorrectedPart:
        return replace(part, date=moved.to) if isinstance(part, Round | Result) and part.date == moved.date else part

    for when, number in [key for key in season.rounds if key[0] == moved.date]:
        season.rounds[moved.to, number] = replace(season.rounds.pop((when, number)), date=moved.to)
    for number in moved.boompjes:
        change_boompje(season, number, date=moved.to)
    for number in moved.results:
        season.results[number] = replace(season.results[number], date=moved.to)
    # An undo must still find the round or the result that its correction changed.
    for number, applied in season.corrections.items():
        season.corrections[number] = replace(applied, before=redated(applied.before), after=redated(applied.after))


class DayClosed(SeasonEvent, frozen=True):
    date: dt.date

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.date] = replace(season.days[self.date], closed_at=record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.end_of_day(self.date))

    def in_words(self) -> Message:
        return say("The play day of {date} is closed.", date=self.date)


class DayReopened(SeasonEvent, frozen=True):
    date: dt.date
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.days[self.date] = replace(season.days[self.date], closed_at=None)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.day(self.date)

    def in_words(self) -> Message:
        return say("The play day of {date} is open again.", date=self.date)


class PlayerSignedIn(SeasonEvent, frozen=True):
    date: dt.date
    member: MemberNumber
    late: bool
    fourth_round: bool

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        day = season.days[self.date]
        season.days[self.date] = replace(day, present={**day.present, self.member: self}, left=day.left - {self.member})

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.attendance(self.date, self.member))

    def in_words(self) -> Message:
        return say("{member} is signed in.", member=Who(self.member))


class PlayerSignedOut(SeasonEvent, frozen=True):
    date: dt.date
    member: MemberNumber

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        day = season.days[self.date]
        present = {other: one for other, one in day.present.items() if other != self.member}
        season.days[self.date] = replace(day, present=present, left=day.left | {self.member})

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.attendance(self.date, self.member))

    def in_words(self) -> Message:
        return say("{member} is signed out.", member=Who(self.member))


class GuestAdmitted(SeasonEvent, frozen=True):
    """They play this season as a guest, whatever they become later."""

    member: MemberNumber

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.guests |= {self.member}

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.guest(self.member)

    def in_words(self) -> Message:
        return say("{member} plays this season as a guest.", member=Who(self.member))


class TableFixed(SeasonEvent, frozen=True):
    """Every draw by lot puts this member at this table. None lets them go again."""

    member: MemberNumber
    table: int | None

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.fixed_tables.pop(self.member, None)
        if self.table:
            season.fixed_tables[self.member] = self.table

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.fixed_table(self.member)

    def in_words(self) -> Message:
        if self.table is None:
            return say("{member} no longer has a fixed table.", member=Who(self.member))
        return say("{member} always sits at table {table}.", member=Who(self.member), table=self.table)


class DrawnTable(EventPart, frozen=True):
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]


class RoundDrawn(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    tables: tuple[DrawnTable, ...]
    seed: int | None  # none when drawn by hand

    label: ClassVar[Message] = say("The table is drawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        tables = {one.boompje: one.players for one in self.tables}
        seat_tables(season, Round(self.date, self.round, self.seed, ()), tables, record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.TITLE)
        yield from (parts.sheet(one.boompje) for one in self.tables)

    def in_words(self) -> Message:
        return say("Round {round} is drawn.", round=self.round)


class PlayerDrawnOut(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    member: MemberNumber
    cause: DrawOutCause

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        drawn = season.rounds[self.date, self.round]
        season.rounds[self.date, self.round] = replace(drawn, drawn_out={**drawn.drawn_out, self.member: self.cause})

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.day(self.date)

    def in_words(self) -> Message:
        return say("{member} sits out round {round}.", member=Who(self.member), round=self.round)


class RoundWithdrawn(SeasonEvent, frozen=True):
    date: dt.date
    round: int
    boompjes: tuple[BoompjeNumber, ...]

    label: ClassVar[Message] = say("The round is withdrawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        del season.rounds[self.date, self.round]
        for number in self.boompjes:
            change_boompje(season, number, void=True, withdrawn=True)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), *map(parts.sheet, self.boompjes))

    def in_words(self) -> Message:
        return say("The draw of round {round} is withdrawn.", round=self.round)


class TableAdded(SeasonEvent, frozen=True):
    """Whoever of them was drawn out no longer is."""

    date: dt.date
    round: int
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]

    label: ClassVar[Message] = say("The table is drawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        seat_tables(season, season.rounds[self.date, self.round], {self.boompje: self.players}, record.position)

    def add_to(self, intake: Intake, season: Season) -> None:
        if drawn := season.rounds.get((self.date, self.round)):
            intake.drawn_out[self.boompje] = tuple(one for one in self.players if one in drawn.drawn_out)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.sheet(self.boompje), parts.TITLE)

    def in_words(self) -> Message:
        return say("A table is added to round {round}.", round=self.round)


class PlayersSwapped(SeasonEvent, frozen=True):
    """Each takes the other's place in the round: a seat, a draw-out, or none."""

    date: dt.date
    round: int
    players: tuple[MemberNumber, MemberNumber]
    boompjes: tuple[BoompjeNumber, ...]

    label: ClassVar[Message] = say("Players change places")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        swap_places(season, (self.date, self.round), self.players, self.boompjes, record.position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), *map(parts.sheet, self.boompjes))

    def in_words(self) -> Message:
        return say("{one} and {other} have changed places.", one=Who(self.players[0]), other=Who(self.players[1]))
