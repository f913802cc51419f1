import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from domain.core.corrections import AppliedCorrection, Corrected
from domain.core.facts import BoompjeNumber, MemberNumber, Part, Recorded, TextRef
from domain.core.lines import Line, with_corrected_line, with_line
from domain.core.mentions import boompjes_named, members_named
from domain.core.merges import merged, unmerged
from domain.core.messages import Message, Who, say
from domain.league.merges import apply_merge, apply_unmerge, hand_over_tiebreak_seat
from domain.season import parts
from domain.season.boompje import Finish, Totals
from domain.season.points import simplest
from domain.season.rules import Rulebook
from domain.season.seats import change_boompje, swap_places
from domain.season.state import CorrectedPart, Dispute, Season, SeasonEvent
from domain.wiezen.entries import Entry
from domain.wiezen.headlines import line_in_words


class SeasonCorrected(Corrected, SeasonEvent, frozen=True):
    @abstractmethod
    def target(self, season: Season) -> CorrectedPart: ...

    @abstractmethod
    def mend(self, season: Season, position: int) -> None: ...

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        """Keeps what was corrected as it was before and after, which is all that an undo needs."""
        before = self.target(season)
        self.mend(season, record.position)
        applied = AppliedCorrection(self, record.position, before, self.target(season))
        season.corrections.setdefault(self.correction.number, applied)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.TITLE
        if self.correction.undoes is not None:
            yield parts.correction(self.correction.undoes)


class SheetCorrected(SeasonCorrected, frozen=True):
    boompje: BoompjeNumber

    def target(self, season: Season) -> CorrectedPart:
        return season.boompjes[self.boompje]

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.sheet_corrections(self.boompje), *super().changes(season))
        yield from map(parts.sheet, boompjes_named(self))
        yield from map(parts.account, (*season.boompjes[self.boompje].players, *members_named(self)))


class LineCorrected(SheetCorrected, frozen=True):
    line: int


class LineReplaced(LineCorrected, frozen=True):
    """Also brings a void line back."""

    entry: Entry

    label: ClassVar[Message] = say("A line is mended")

    def mend(self, season: Season, position: int) -> None:
        lines = with_corrected_line(season.boompjes[self.boompje].lines, self.line, self.entry, position)
        change_boompje(season, self.boompje, lines=lines)

    def in_words(self) -> Message:
        return say(
            "Line {number} of boompje {boompje} now reads “{line}”.",
            number=self.line,
            boompje=self.boompje,
            line=line_in_words(self.entry),
        )


class LineVoided(LineCorrected, frozen=True):
    label: ClassVar[Message] = say("A line is struck")

    def mend(self, season: Season, position: int) -> None:
        lines = with_corrected_line(season.boompjes[self.boompje].lines, self.line, None, position)
        change_boompje(season, self.boompje, lines=lines)

    def in_words(self) -> Message:
        return say("Line {number} of boompje {boompje} is struck.", number=self.line, boompje=self.boompje)


class LineInserted(LineCorrected, frozen=True):
    entry: Entry
    before: int | None

    label: ClassVar[Message] = say("A line is inserted")

    def mend(self, season: Season, position: int) -> None:
        lines = with_line(season.boompjes[self.boompje].lines, Line(self.line, self.entry, position), self.before)
        change_boompje(season, self.boompje, lines=lines)

    def in_words(self) -> Message:
        return say(
            "“{line}” is written on the sheet of boompje {boompje}.",
            line=line_in_words(self.entry),
            boompje=self.boompje,
        )


class TotalsReplaced(SheetCorrected, frozen=True):
    totals: Totals

    label: ClassVar[Message] = say("The paper totals are mended")

    def mend(self, season: Season, position: int) -> None:
        change_boompje(season, self.boompje, totals=self.totals)

    def in_words(self) -> Message:
        return say("The totals of boompje {boompje} are now {scores}.", boompje=self.boompje, scores=self.totals.scores)


class BoompjeVoided(SheetCorrected, frozen=True):
    label: ClassVar[Message] = say("The boompje is made void")

    def mend(self, season: Season, position: int) -> None:
        change_boompje(season, self.boompje, void=True)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(season.boompjes[self.boompje].date), *super().changes(season))

    def in_words(self) -> Message:
        return say("Boompje {boompje} is void.", boompje=self.boompje)


class BoompjeRestored(SheetCorrected, frozen=True):
    label: ClassVar[Message] = say("The boompje is restored")

    def mend(self, season: Season, position: int) -> None:
        change_boompje(season, self.boompje, void=False)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(season.boompjes[self.boompje].date), *super().changes(season))

    def in_words(self) -> Message:
        return say("Boompje {boompje} counts again.", boompje=self.boompje)


class BoompjeReopened(SheetCorrected, frozen=True):
    """Paper totals go, and the lines that they superseded count again."""

    label: ClassVar[Message] = say("The boompje is reopened")

    def mend(self, season: Season, position: int) -> None:
        # The dames of a paper sheet stay owed, as a note, until the sheet is entered again.
        totals = season.boompjes[self.boompje].totals
        noted = totals.dames if totals and any(totals.dames) else None
        change_boompje(season, self.boompje, finish=None, totals=None, noted_dames=noted)

    def in_words(self) -> Message:
        return say("Boompje {boompje} is reopened.", boompje=self.boompje)


class BoompjeRefinished(SheetCorrected, frozen=True):
    """Undoes a reopening."""

    totals: Totals | None
    finish_reason: TextRef | None
    deals: int

    label: ClassVar[Message] = say("The boompje is finished")

    def mend(self, season: Season, position: int) -> None:
        finish = Finish(self.deals, self.finish_reason, position)
        change_boompje(season, self.boompje, finish=finish, totals=self.totals, noted_dames=None)

    def in_words(self) -> Message:
        return say("Boompje {boompje} is finished.", boompje=self.boompje)


class SeatCorrected(SheetCorrected, frozen=True):
    """The two players change places in the round. What the sheets say stays with the seat."""

    players: tuple[MemberNumber, MemberNumber]
    boompjes: tuple[BoompjeNumber, ...]

    label: ClassVar[Message] = say("The right player is seated")

    def mend(self, season: Season, position: int) -> None:
        boompje = season.boompjes[self.boompje]
        when = None if boompje.tiebreak else (boompje.date, boompje.round)
        swap_places(season, when, self.players, self.boompjes, position)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(season.boompjes[self.boompje].date), *super().changes(season))

    def in_words(self) -> Message:
        return say("{one} and {other} have changed places.", one=Who(self.players[0]), other=Who(self.players[1]))


class SeatHandedOver(SeatCorrected, frozen=True):
    """In a merge, or in undoing one: the second player takes the seat of the first. The rest of the round stays."""

    label: ClassVar[Message] = say("The seat follows a merge of two members")

    def mend(self, season: Season, position: int) -> None:
        swap_places(season, None, self.players, self.boompjes, position)
        hand_over_tiebreak_seat(season, self.boompje, *self.players)

    def in_words(self) -> Message:
        one, other = map(Who, self.players)
        return say("In boompje {boompje}, {other} takes the seat of {one}.", boompje=self.boompje, one=one, other=other)


class DrawOutsCorrected(SeasonCorrected, frozen=True):
    date: dt.date
    round: int
    drawn_out: tuple[MemberNumber, ...]

    label: ClassVar[Message] = say("The draw-out is mended")

    def target(self, season: Season) -> CorrectedPart:
        return season.rounds[self.date, self.round]

    def mend(self, season: Season, position: int) -> None:
        round = season.rounds[self.date, self.round]
        drawn_out = {member: round.drawn_out.get(member, "by_hand") for member in self.drawn_out}
        season.rounds[self.date, self.round] = replace(round, drawn_out=drawn_out)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), *super().changes(season))

    def in_words(self) -> Message:
        return say("Who sat out round {round} of {date} is corrected.", round=self.round, date=self.date)


class RulesAmended(SeasonCorrected, frozen=True):
    rules: Rulebook

    label: ClassVar[Message] = say("The rules are changed")

    def target(self, season: Season) -> CorrectedPart:
        return season.rules

    def mend(self, season: Season, position: int) -> None:
        season.rules = self.rules
        for number in season.boompjes:
            change_boompje(season, number, rules=self.rules)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.RULES, *super().changes(season))

    def in_words(self) -> Message:
        return say("The season's rules are changed.")


class GuestCorrected(SeasonCorrected, frozen=True):
    member: MemberNumber
    guest: bool

    label: ClassVar[Message] = say("A player's standing as guest is changed")

    def target(self, season: Season) -> CorrectedPart:
        return self.member in season.guests

    def mend(self, season: Season, position: int) -> None:
        season.guests = season.guests | {self.member} if self.guest else season.guests - {self.member}
        season.guests_corrected |= {self.member}

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.guest(self.member), *super().changes(season))

    def in_words(self) -> Message:
        if self.guest:
            return say("{member} plays this season as a guest.", member=Who(self.member))
        return say("{member} is ranked this season.", member=Who(self.member))


class ResultCorrected(SeasonCorrected, frozen=True):
    result: int
    member: MemberNumber
    points: Fraction
    dames: int
    void: bool

    label: ClassVar[Message] = say("An imported result is mended")

    def target(self, season: Season) -> CorrectedPart:
        return season.results[self.result]

    def mend(self, season: Season, position: int) -> None:
        season.results[self.result] = replace(
            season.results[self.result],
            member=self.member,
            points=simplest(self.points),
            dames=self.dames,
            void=self.void,
        )

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.result(self.result), parts.account(self.member), *super().changes(season))

    def in_words(self) -> Message:
        return say("An imported result of {member} is corrected.", member=Who(self.member))


class MergeFollowed(SeasonCorrected, frozen=True):
    """The first event of its correction. Those that follow it move the seats and the imported results."""

    merge: int
    member: MemberNumber
    into: MemberNumber

    def target(self, season: Season) -> CorrectedPart:
        return None

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.account(self.member), parts.account(self.into), *super().changes(season))


class PlayerMerged(MergeFollowed, frozen=True):
    """The club merged two members. `into` takes over attendance, draw-outs, entries, disputes and the tiebreak."""

    label: ClassVar[Message] = say("Two members are merged")

    def mend(self, season: Season, position: int) -> None:
        apply_merge(season, self.member, self.into, position)

    def in_words(self) -> Message:
        return merged(self.member, self.into)


class PlayerUnmerged(MergeFollowed, frozen=True):
    label: ClassVar[Message] = say("A merge is undone")

    def mend(self, season: Season, position: int) -> None:
        apply_unmerge(season, self.member, self.into)

    def in_words(self) -> Message:
        return unmerged(self.member, self.into)


class ImportUndone(SeasonCorrected, frozen=True):
    """The first event of its correction. Those that follow it take back each thing that the import made."""

    position: int  # of the import's last event

    label: ClassVar[Message] = say("An import is undone")

    def target(self, season: Season) -> CorrectedPart:
        return None

    def mend(self, season: Season, position: int) -> None:
        if made := season.imports.get(self.position):  # `replay` does not look for imports
            season.imports[self.position] = replace(made, undone_by=self.correction.number)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.import_at(self.position), *super().changes(season))

    def in_words(self) -> Message:
        return say("An import is undone.")


class DisputeRaised(SeasonEvent, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    line: int | None
    member: MemberNumber | None
    claim: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.disputes[self.dispute] = Dispute(record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.margin(self.boompje)

    def in_words(self) -> Message:
        return say("Dispute {dispute} is raised about boompje {boompje}.", dispute=self.dispute, boompje=self.boompje)


class DisputeSettled(SeasonEvent, frozen=True):
    dispute: int
    boompje: BoompjeNumber
    verdict: Literal["upheld", "rejected"]
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.disputes[self.dispute] = replace(season.disputes[self.dispute], settled=record)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.margin(self.boompje), parts.dispute(self.dispute))

    def in_words(self) -> Message:
        return say("Dispute {dispute} is settled.", dispute=self.dispute)
