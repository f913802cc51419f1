import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.core.facts import BoompjeNumber, MemberNumber, Part, Recorded, TextRef
from domain.core.lines import Line, with_line
from domain.core.messages import Message, Who, say
from domain.season import parts
from domain.season.boompje import Boompje, Finish, KeyedLine, Totals
from domain.season.points import simplest
from domain.season.state import Intake, Result, Season, SeasonEvent
from domain.wiezen.entries import Deal, Penalty, ends_deal
from domain.wiezen.headlines import line_in_words


class SheetEvent(SeasonEvent, frozen=True):
    boompje: BoompjeNumber

    @abstractmethod
    def played_on(self, boompje: Boompje, position: int) -> Boompje: ...

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.boompjes[self.boompje] = self.played_on(season.boompjes[self.boompje], record.position)


class DealRecorded(SheetEvent, frozen=True):
    line: int
    entry: Deal

    label: ClassVar[Message] = say("A deal is written down")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, lines=(*boompje.lines, Line(self.line, self.entry, position)))

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.sheet(self.boompje)
        yield from _accounts_charged(season.boompjes[self.boompje], self.line)

    def in_words(self) -> Message:
        return say(
            "“{line}” is written on the sheet of boompje {boompje}.",
            line=line_in_words(self.entry),
            boompje=self.boompje,
        )


class TiebreakDealRecorded(DealRecorded, frozen=True): ...


class PenaltyRecorded(SheetEvent, frozen=True):
    line: int
    entry: Penalty
    before: int | None  # the line that it goes in front of, if not at the end

    label: ClassVar[Message] = say("A penalty is written down")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, lines=with_line(boompje.lines, Line(self.line, self.entry, position), self.before))

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.sheet(self.boompje)
        yield from _accounts_charged(season.boompjes[self.boompje], self.line)

    def in_words(self) -> Message:
        return say(
            "“{line}” is written on the sheet of boompje {boompje}.",
            line=line_in_words(self.entry),
            boompje=self.boompje,
        )


def _accounts_charged(boompje: Boompje, line: int) -> Iterator[Part]:
    """Of those whom the line costs a dame. What mends or strikes it later names the whole table."""
    for row in boompje.rows:
        if row.line.number == line:
            yield from (
                parts.account(one) for one, dames in zip(boompje.players, row.score.dames, strict=True) if dames
            )


class TotalsRecorded(SheetEvent, frozen=True):
    totals: Totals

    label: ClassVar[Message] = say("The paper totals are typed in")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, totals=self.totals)

    def add_to(self, intake: Intake, season: Season) -> None:
        intake.boompjes.append(self.boompje)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.sheet(self.boompje)
        yield from map(parts.account, season.boompjes[self.boompje].players)

    def in_words(self) -> Message:
        return say("The totals of boompje {boompje} are now {scores}.", boompje=self.boompje, scores=self.totals.scores)


class BoompjeFinished(SheetEvent, frozen=True):
    reason: TextRef | None  # none when its last deal or its totals finished it

    label: ClassVar[Message] = say("The boompje is finished")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        deals = sum(not line.void and ends_deal(line.entry) for line in boompje.lines)
        return replace(boompje, finish=Finish(deals, self.reason, position), noted_dames=None)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.sheet(self.boompje)

    def in_words(self) -> Message:
        return say("Boompje {boompje} is finished.", boompje=self.boompje)


class ScorekeeperChanged(SheetEvent, frozen=True):
    seat: int

    label: ClassVar[Message] = say("The sheet is handed on")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, scorekeeper_seat=self.seat)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("The sheet of boompje {boompje} is handed on.", boompje=self.boompje)


class DamesNoted(SheetEvent, frozen=True):
    dames: tuple[int, ...]

    label: ClassVar[Message] = say("The kassier notes the dames")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, noted_dames=self.dames if any(self.dames) else None)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)
        yield from map(parts.account, season.boompjes[self.boompje].players)

    def in_words(self) -> Message:
        return say("The dames of boompje {boompje} are noted.", boompje=self.boompje)


class PassRenewed(SheetEvent, frozen=True):
    """The sheet gets a new QR code, and the earlier ones stop working."""

    label: ClassVar[Message] = say("The sheet gets a new code")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, pass_number=boompje.pass_number + 1)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("The sheet of boompje {boompje} gets a new code.", boompje=self.boompje)


class LinesHandedIn(SheetEvent, frozen=True):
    """The keys by which a phone knows these lines, so that sending them again stores nothing."""

    lines: tuple[KeyedLine, ...]

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        return replace(boompje, keyed=(*boompje.keyed, *self.lines))

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("A phone has handed in its lines.")


class ResultImported(SeasonEvent, frozen=True):
    """One player's boompje, of which only the league points were kept."""

    result: int
    date: dt.date
    round: int
    member: MemberNumber
    points: Fraction
    dames: int

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        points = simplest(self.points)
        season.results[self.result] = Result(self.result, self.date, self.round, self.member, points, self.dames)

    def add_to(self, intake: Intake, season: Season) -> None:
        intake.results.append(self.result)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.account(self.member), parts.TITLE)

    def in_words(self) -> Message:
        return say("A result of {member} is imported.", member=Who(self.member))
