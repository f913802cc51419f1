"""A tiebreak is known by its `leaders`: it holds for as long as exactly they are tied for first."""

import datetime as dt
from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.core.facts import BoompjeNumber, EventPart, MemberNumber, Part, Recorded, TextRef
from domain.core.mentions import boompjes_named
from domain.core.messages import Message, Who, say
from domain.season import parts
from domain.season.boompje import Boompje
from domain.season.seats import change_boompje
from domain.season.state import Season, SeasonEvent
from domain.season.tiebreak_table import TiebreakTerms


class TitleEvent(SeasonEvent, frozen=True):
    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TITLE, *map(parts.sheet, boompjes_named(self)))


class SeasonFinished(TitleEvent, frozen=True):
    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.finished = True

    def in_words(self) -> Message:
        return say("The season is finished.")


class SeasonReopened(TitleEvent, frozen=True):
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.finished = False

    def in_words(self) -> Message:
        return say("The season is open again.")


class TiebreakTable(EventPart, frozen=True):
    boompje: BoompjeNumber
    players: tuple[MemberNumber, ...]
    contenders: tuple[MemberNumber, ...]


class TiebreakDrawn(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    stage: int
    date: dt.date
    deals: int
    seed: int
    tables: tuple[TiebreakTable, ...]

    label: ClassVar[Message] = say("The table is drawn")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.stages += (self,)
        for table, drawn in enumerate(self.tables, 1):
            number, terms = drawn.boompje, TiebreakTerms(drawn.contenders, self.deals)
            season.boompjes[number] = Boompje(
                number, self.date, self.stage, table, drawn.players, season.rules, record.position, tiebreak=terms
            )

    def in_words(self) -> Message:
        return say("The tiebreak is drawn.")


class TiebreakPostponed(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    date: dt.date
    boompjes: tuple[BoompjeNumber, ...]  # the tables, still without a line, that move with it

    label: ClassVar[Message] = say("The day is moved")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.tiebreak_dates = {**season.tiebreak_dates, self.leaders: self.date}
        for number in self.boompjes:
            change_boompje(season, number, date=self.date)

    def in_words(self) -> Message:
        return say("The tiebreak is put off to {date}.", date=self.date)


class ContenderForfeited(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    member: MemberNumber
    stage: int
    boompje: BoompjeNumber | None  # none before the stage is drawn
    deals_played: int
    reason: TextRef | None

    label: ClassVar[Message] = say("A contender forfeits")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        _set_forfeits(season, (*season.forfeits, self))

    def in_words(self) -> Message:
        return say("{member} gives up the tiebreak.", member=Who(self.member))


class ForfeitWithdrawn(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    member: MemberNumber

    label: ClassVar[Message] = say("A forfeit is taken back")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        _set_forfeits(season, tuple(f for f in season.forfeits if (f.leaders, f.member) != (self.leaders, self.member)))

    def in_words(self) -> Message:
        return say("The forfeit of {member} is taken back.", member=Who(self.member))


def _set_forfeits(season: Season, forfeits: tuple[ContenderForfeited, ...]) -> None:
    for number in {forfeit.boompje for forfeit in (*season.forfeits, *forfeits) if forfeit.boompje}:
        if terms := season.boompjes[number].tiebreak:
            at_table = tuple((f.member, f.deals_played) for f in forfeits if f.boompje == number)
            change_boompje(season, number, tiebreak=replace(terms, forfeits=at_table))
    season.forfeits = forfeits
