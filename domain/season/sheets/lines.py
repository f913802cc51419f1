"""Deals, penalties and paper totals, and finishing a boompje."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import BoompjeNumber, Event, Form, Part, Recorded, TextRef
from domain.core.fields import about, check_within, within
from domain.core.glossary import DamesBySeat, ReasonForm, Scores
from domain.core.lines import Line, check_deal_number, next_line, with_line
from domain.core.messages import Caution, Message, say
from domain.core.refusals import Conflict, Forbidden, Impossible, check_length
from domain.season import parts
from domain.season.boompje import Boompje, Finish, Totals, imbalances
from domain.season.points import place_points
from domain.season.rules import MAX_DEALS
from domain.season.standings.championship import championship
from domain.season.state import Intake, Season, SeasonEvent
from domain.wiezen.entries import Deal, Entry, Penalty, ends_deal
from domain.wiezen.forms import BY_SEAT, SCORE, DealForm, EntryForm, PenaltyForm, Table, read_deal, read_penalty
from domain.wiezen.headlines import line_in_words
from domain.wiezen.scoring import PerSeat
from domain.wiezen.sheet import check_not_barred, repeated_penalty
from domain.wiezen.tariff import DAMES, PLAYERS

MAX_LINES = 500
DAMES_CAUGHT = within(0, DAMES * MAX_DEALS)  # by one player on one sheet


class SheetEvent(SeasonEvent, frozen=True):
    boompje: BoompjeNumber

    @abstractmethod
    def played_on(self, boompje: Boompje, position: int) -> Boompje: ...

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.boompjes[self.boompje] = self.played_on(season.boompjes[self.boompje], record.position)


class DealRecorded(SheetEvent, frozen=True):
    line: int
    entry: Deal
    before: int | None = None  # the line that it goes in front of, if not at the end

    label: ClassVar[Message] = say("A deal is written down")

    def played_on(self, boompje: Boompje, position: int) -> Boompje:
        line: Line[Entry] = Line(self.line, self.entry, position)
        return boompje.written(with_line(boompje.lines, line, self.before), self.line, self.entry)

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


def record_deal(season: Season, number: int, form: DealForm | EntryForm, before: int | None = None) -> list[Event]:
    boompje = season.boompje(number)
    earlier = boompje.rows_before(before)
    deal = read_deal(season.rules.tariff, boompje.table_after(earlier), form)
    _check_takes_deal(season, boompje)
    check_deal_number(form.deal, deal_at(boompje, before))
    check_not_barred(season.rules.tariff, earlier, deal)
    recorded = TiebreakDealRecorded if boompje.tiebreak else DealRecorded
    finished = finish_if_complete(boompje, boompje.deals + ends_deal(deal))
    return [recorded(number, new_line(boompje), deal, before), *finished]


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


def record_penalty(
    season: Season, context: Context, number: int, form: PenaltyForm | EntryForm, before: int | None = None
) -> list[Event]:
    boompje = season.boompje(number)
    table = table_for_penalty(boompje) if before is None else boompje.table_after(boompje.rows_before(before))
    penalty, deal = read_penalty(season.rules.tariff, table, context, form), deal_at(boompje, before)
    if penalty.ends_deal:
        _check_takes_deal(season, boompje)
    else:
        _check_in_force(season, boompje)
        if boompje.status == "finished" and season.is_closed(boompje):
            raise Conflict("day_closed", "The day is closed, so this takes a correction by the board.")
        if before is None and boompje.outcome and boompje.status == "finished":
            # It belongs to the deciding deal, and must be counted before that deal decides.
            deals = [row for row in boompje.rows[: boompje.outcome.rows_counted] if ends_deal(row.line.entry)]
            before = deals[-1].line.number if deals else None
    check_deal_number(form.deal, deal)
    line = new_line(boompje)
    context.warnings.extend(repeated_penalty(boompje.rows_before(before), penalty, line))
    finished = finish_if_complete(boompje, boompje.deals + 1) if penalty.ends_deal else []
    return [PenaltyRecorded(number, line, penalty, before), *finished]


def table_for_penalty(boompje: Boompje) -> Table:
    """After the finish, a penalty belongs to the last deal, and so does who sat out."""
    if boompje.finish and boompje.rows and not boompje.lacks_a_deal:
        return Table(boompje.players, boompje.rows[-1].line.entry.sat_out)
    return boompje.table_after(boompje.rows)


class TotalsForm(Form, frozen=True):
    """In seat order. Without `dames`, those already known for the table stand.

    With `accept_reason` the board takes a sheet that does not add up.
    """

    scores: Annotated[Scores, BY_SEAT, SCORE]
    dames: Annotated[DamesBySeat | None, BY_SEAT, DAMES_CAUGHT] = None
    supersede: Annotated[bool, about("Needed if the sheet has lines: the totals then count in their place.")] = False
    accept_reason: Annotated[
        str | None, about("Why totals that do not add up are taken as they are. Only the board may.")
    ] = None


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


def record_totals(season: Season, context: Context, number: int, form: TotalsForm) -> list[Event]:
    boompje = season.boompje(number)
    known = tuple(boompje.dames_owed.get(member, 0) for member in boompje.players)
    dames = known if form.dames is None else form.dames
    totals = read_totals(
        context,
        form.scores,
        dames,
        len(boompje.lines),
        form.accept_reason,
        seats=len(known),
        zero_sum=season.rules.zero_sum,
    )
    check_open(season, boompje)
    check_no_tiebreak(boompje)
    if boompje.rows and not form.supersede:
        raise Conflict(
            "sheet_has_lines", "This sheet has lines. Say that the totals supersede them.", field="supersede"
        ).plainly(say("Deals are on this sheet already. Tick the box if these totals replace them."))
    return [TotalsRecorded(number, totals), BoompjeFinished(number, None)]


def finish_early(season: Season, context: Context, number: int, form: ReasonForm) -> list[Event]:
    boompje, reason = season.boompje(number), context.remark(form.reason)
    check_open(season, boompje)
    check_no_tiebreak(boompje)
    if not boompje.deals:
        size = len(boompje.players)
        message = say(
            "No deal has been written down, so all are level and each gets {points} points. "
            "If the table did not play, ask the board to make it void instead.",
            points=str(place_points(season.rules, size, 1, size)),
        )
        context.warn("no_deals", message)
    return [BoompjeFinished(number, reason)]


def read_totals(
    context: Context,
    scores: PerSeat,
    dames: PerSeat,
    superseded: int,
    accept_reason: str | None,
    *,
    seats: int = PLAYERS,
    zero_sum: bool = True,
) -> Totals:
    check_length("scores", scores, seats)
    check_within("scores", scores, SCORE)
    check_dames(dames, seats)
    wrong = imbalances(scores, dames, zero_sum)
    if not wrong:
        return Totals(scores, dames, superseded, None)
    if accept_reason is None:
        raise Impossible(
            "totals_unbalanced",
            "{cause} Check the sheet. The board can accept it as it is, with a reason.",
            field="scores" if wrong[0].code == "scores_not_zero" else "dames",
            cause=wrong[0].message,
        )
    if not context.by_board:
        raise Forbidden("wrong_role", "Only the board can accept a sheet that does not add up.", field="accept_reason")
    return Totals(scores, dames, superseded, context.remark(accept_reason, "accept_reason"))


def new_line(boompje: Boompje) -> int:
    if len(boompje.lines) >= MAX_LINES:
        raise Conflict("too_many_lines", "A sheet can hold {most} lines.", most=MAX_LINES)
    return next_line(boompje.lines)


def deal_at(boompje: Boompje, line: int | None) -> int:
    """The deal that this line belongs to. Without a line, the next one."""
    return 1 + sum(ends_deal(row.line.entry) for row in boompje.rows_before(line))


def doubled_lines(before: Boompje, after: Boompje) -> list[Caution]:
    """The blocking warnings that a change brings. What the sheet had already was confirmed then."""
    known = {(one.code, one.line) for one in before.cautions}
    return [one for one in after.cautions if one.blocks and (one.code, one.line) not in known]


def finish_if_complete(boompje: Boompje, deals: int) -> list[Event]:
    last_deal = boompje.deals < deals == boompje.length
    return [BoompjeFinished(boompje.number, None)] if last_deal and not (boompje.tiebreak or boompje.finish) else []


def check_not_void(boompje: Boompje) -> None:
    if boompje.void:
        raise Conflict("boompje_void", "Boompje {boompje} is void.", boompje=boompje.number)


def check_no_tiebreak(boompje: Boompje) -> None:
    if boompje.tiebreak:
        raise Conflict(
            "tiebreak_needs_deals", "A tiebreak is entered deal by deal, and ends when one contender is left."
        )


def _accounts_charged(boompje: Boompje, line: int) -> Iterator[Part]:
    """Of those whom the line costs a dame. What mends or strikes it later names the whole table."""
    for row in boompje.rows:
        if row.line.number == line:
            yield from (
                parts.account(one) for one, dames in zip(boompje.players, row.score.dames, strict=True) if dames
            )


def check_dames(dames: PerSeat, seats: int) -> None:
    check_length("dames", dames, seats)
    check_within("dames", dames, DAMES_CAUGHT)


def _check_in_force(season: Season, boompje: Boompje) -> None:
    check_not_void(boompje)
    if boompje.tiebreak and championship(season).supersedes(boompje):
        raise Conflict(
            "tiebreak_superseded", "This tiebreak is superseded: its players are no longer the ones tied for first."
        )


def check_open(season: Season, boompje: Boompje) -> None:
    _check_in_force(season, boompje)
    if boompje.status == "finished":
        raise Conflict(
            "boompje_finished", "Boompje {boompje} is finished. A mistake takes a correction.", boompje=boompje.number
        )


def _check_takes_deal(season: Season, boompje: Boompje) -> None:
    if boompje.lacks_a_deal and not (boompje.void or season.is_closed(boompje)):
        return
    check_open(season, boompje)
    if not boompje.tiebreak and boompje.deals >= boompje.length:
        raise Conflict("boompje_full", "This boompje has all its deals. Finish it, or void a line first.")
