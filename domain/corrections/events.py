"""The changes that a correction and an undo both make, each with the checks that go with it."""

import datetime as dt
from abc import abstractmethod
from collections.abc import Iterator
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import replace

from domain.core.corrections import AppliedCorrection, Corrected, CorrectionInfo, nothing_to_change
from domain.core.facts import BoompjeNumber, MemberNumber, Part, Recorded, TextRef
from domain.core.lines import Line, with_corrected_line, with_line
from domain.core.mentions import boompjes_named, members_named
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict
from domain.season import parts
from domain.season.attendance import check_not_playing
from domain.season.boompje import Boompje, Finish, Totals
from domain.season.draw.rounds import tables_of_swap
from domain.season.points import Points, simplest
from domain.season.rules import Rulebook
from domain.season.seats import change_boompje, swap_places
from domain.season.sheets.lines import check_no_tiebreak, check_not_void
from domain.season.state import CorrectedPart, Result, Round, Season, SeasonEvent
from domain.wiezen.entries import Entry, ends_deal
from domain.wiezen.headlines import line_in_words
from domain.wiezen.tariff_in_use import check_still_scored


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
        boompje, undone = season.boompjes[self.boompje], season.corrections.get(self.correction.undoes or 0)
        lines = with_corrected_line(boompje.lines, self.line, self.entry, position)
        as_on = undone.before if undone and isinstance(undone.before, Boompje) else None
        season.boompjes[self.boompje] = boompje.written(lines, self.line, self.entry, as_on)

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
        boompje = season.boompjes[self.boompje]
        lines = with_line(boompje.lines, Line(self.line, self.entry, position), self.before)
        season.boompjes[self.boompje] = boompje.written(lines, self.line, self.entry)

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


class MergeFollowed(SeasonCorrected, frozen=True):
    """The first event of its correction. Those that follow it move the seats and the imported results."""

    merge: int
    member: MemberNumber
    into: MemberNumber

    def target(self, season: Season) -> CorrectedPart:
        return None

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.account(self.member), parts.account(self.into), *super().changes(season))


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


def reseat(season: Season, info: CorrectionInfo, boompje: Boompje, pair: tuple[int, int]) -> SeatCorrected:
    check_not_void(boompje)
    if boompje.tiebreak is None:
        tables = tables_of_swap(season, season.rounds[boompje.date, boompje.round], pair)
        return SeatCorrected(info, boompje.number, pair, tuple(table.number for table in tables))
    stage = (other for other in season.boompjes.values() if other.drawn_at == boompje.drawn_at)
    elsewhere = {member for other in stage if other is not boompje for member in other.players}
    if not set(pair) <= set(boompje.players) and set(pair) & {*boompje.tiebreak.contenders, *elsewhere}:
        raise Conflict(
            "contender_stays", "In a tiebreak only a volunteer can be replaced, by someone not playing in it."
        )
    return SeatCorrected(info, boompje.number, pair, (boompje.number,))


class BoompjeRestored(SheetCorrected, frozen=True):
    label: ClassVar[Message] = say("The boompje is restored")

    def mend(self, season: Season, position: int) -> None:
        change_boompje(season, self.boompje, void=False)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(season.boompjes[self.boompje].date), *super().changes(season))

    def in_words(self) -> Message:
        return say("Boompje {boompje} counts again.", boompje=self.boompje)


def restore(season: Season, info: CorrectionInfo, boompje: Boompje) -> BoompjeRestored:
    if not boompje.void:
        raise nothing_to_change()
    if boompje.withdrawn:
        raise Conflict("boompje_withdrawn", "Its round was drawn again, so this boompje cannot come back.")
    if boompje.tiebreak is None:
        _check_on_calendar(season, boompje.date)
        _check_free(season, season.rounds[boompje.date, boompje.round], list(boompje.players))
    return BoompjeRestored(info, boompje.number)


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


def reopen(info: CorrectionInfo, boompje: Boompje) -> BoompjeReopened:
    check_not_void(boompje)
    check_no_tiebreak(boompje)
    if boompje.finish is None:
        raise nothing_to_change()
    return BoompjeReopened(info, boompje.number)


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


def mend_draw_outs(season: Season, info: CorrectionInfo, round: Round, members: list[int]) -> DrawOutsCorrected:
    if set(members) == round.drawn_out.keys():
        raise nothing_to_change()
    check_not_playing(season, round.date, round.number, members, "drawn_out")
    return DrawOutsCorrected(info, round.date, round.number, tuple(members))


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


def mend_result(
    season: Season, info: CorrectionInfo, old: Result, points: Points, dames: int, void: bool
) -> ResultCorrected:
    if (points, dames, void) == (old.points, old.dames, old.void):
        raise nothing_to_change()
    if old.void and not void:
        _check_on_calendar(season, old.date)
        check_not_playing(season, old.date, old.round, [old.member], "result")
    return ResultCorrected(info, old.number, old.member, Fraction(points), dames, void)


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


def amend_rules(season: Season, info: CorrectionInfo, rules: Rulebook) -> RulesAmended:
    """Lines that were struck or replaced count as written too, since an undo can bring them back."""
    if rules.tariff != season.rules.tariff:
        earlier = [one.before for one in season.corrections.values() if isinstance(one.before, Boompje)]
        entries = {line.entry for boompje in (*season.boompjes.values(), *earlier) for line in boompje.lines}
        check_still_scored(entries, season.rules.tariff, rules.tariff)
    return RulesAmended(info, rules)


def check_beside_totals(boompje: Boompje, line: int, entry: Entry | None) -> None:
    """Paper totals hold every deal. Only a later penalty that ended no deal can stand beside them."""
    if boompje.totals and (line <= boompje.totals.lines_superseded or (entry and ends_deal(entry))):
        raise Conflict("sheet_has_totals", "This sheet counts by its paper totals. Replace those, or reopen it.")


def _check_on_calendar(season: Season, date: dt.date) -> None:
    if date not in season.days:
        raise Conflict("day_gone", "{date} is no longer a play day. Add it to the calendar first.", date=date)


def _check_free(season: Season, round: Round, members: list[int]) -> None:
    check_not_playing(season, round.date, round.number, members, "boompje")
    if out := round.drawn_out.keys() & members:
        raise Conflict(
            "already_in_round", "{member} is drawn out of this round. Mend that first.", member=Who(min(out))
        )
