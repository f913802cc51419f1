"""One table's run of deals. It is immutable, so its scores are cached until an event replaces it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from functools import cached_property
from itertools import takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.core.facts import EventPart, TextRef
from domain.core.lines import Line, Lines
from domain.core.messages import Caution, say, say_count
from domain.season.points import Points, place_points, places
from domain.season.rules import Rulebook
from domain.season.tiebreak_table import TiebreakOutcome, TiebreakTerms, play_out
from domain.wiezen.entries import CatchDeal, Entry, Penalty, ends_deal
from domain.wiezen.forms import Table
from domain.wiezen.scoring import PerSeat, Players, score, total
from domain.wiezen.sheet import Row, irregular_lines, needs_bidder, score_lines, sits_out_after
from domain.wiezen.tariff import DAMES

Status = Literal["open", "finished", "void"]

_WITH_DAMES = {CatchDeal, Penalty}


class Played(Struct, frozen=True, order=True, gc=False):
    """One player's finished boompje. These sort in order of play."""

    date: date
    round: int
    member: int
    points: Points
    place: int | None
    score: int
    dames: int
    boompje: int | None
    result: int | None = None  # its number, if only the points were imported


class Finish(Struct, frozen=True):
    deals: int
    reason: TextRef | None
    position: int


class Totals(EventPart, frozen=True):
    """The last line of a paper sheet, in seat order."""

    scores: tuple[int, ...]
    dames: tuple[int, ...]
    lines_superseded: int  # lines up to this number no longer count
    accepted: TextRef | None  # why the board took it although it does not add up


class KeyedLine(EventPart, frozen=True):
    key: str
    line: int
    digest: str  # of the entry as it was sent, without its note


class Boompje(Struct, frozen=True, dict=True):
    number: int
    date: date
    round: int  # of a tiebreak table: its stage
    table: int
    players: Players
    rules: Rulebook
    drawn_at: int
    lines: Lines[Entry] = ()
    totals: Totals | None = None
    noted_dames: PerSeat | None = None
    finish: Finish | None = None
    void: bool = False
    withdrawn: bool = False  # its round was drawn again before it started
    scorekeeper_seat: int = 1
    tiebreak: TiebreakTerms | None = None
    pass_number: int = 0  # how often its QR code was renewed
    keyed: tuple[KeyedLine, ...] = ()
    bidder_named: frozenset[int] = frozenset()  # the lines that were written while the rules asked who bid

    def written(self, lines: Lines[Entry], line: int, entry: Entry, as_on: Boompje | None = None) -> Boompje:
        """With `entry` newly on that line. An undo brings the line back `as_on` an earlier sheet."""
        named = line in as_on.bidder_named if as_on else needs_bidder(self.rules.tariff, entry)
        if named == (line in self.bidder_named):
            return replace(self, lines=lines)
        return replace(self, lines=lines, bidder_named=self.bidder_named ^ {line})

    def lacks_bidder(self, line: int) -> bool:
        return any(row.bidder_unknown for row in self.rows if row.line.number == line)

    @property
    def length(self) -> int:
        return self.tiebreak.deals if self.tiebreak else self.rules.deals_at(len(self.players))

    @property
    def lacks_a_deal(self) -> bool:
        """Its last deal finished it, and a correction has since taken one away."""
        finish = self.finish
        return bool(
            finish and finish.reason is None and not self.totals and self.deals < min(finish.deals, self.length)
        )

    def rows_before(self, line: int | None) -> Sequence[Row]:
        """The rows in force in front of this line, which may be void. Without a line, all of them."""
        earlier = {one.number for one in takewhile(lambda one: one.number != line, self.lines)}
        return [row for row in self.rows if row.line.number in earlier]

    def table_after(self, rows: Sequence[Row]) -> Table:
        return Table(self.players, sits_out_after(self.players, rows))

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return score_lines(self.rules.tariff, self.players, self._lines_in_force, self.bidder_named)

    @property
    def _lines_in_force(self) -> list[Line[Entry]]:
        superseded = self.totals.lines_superseded if self.totals else 0
        return [line for line in self.lines if not line.void and line.number > superseded]

    @property
    def deals(self) -> int:
        return self.rows[-1].deal - (not ends_deal(self.rows[-1].line.entry)) if self.rows else 0

    @cached_property
    def outcome(self) -> TiebreakOutcome | None:
        return play_out(self.tiebreak, self.players, self.rows) if self.tiebreak else None

    @cached_property
    def status(self) -> Status:
        if self.void:
            return "void"
        finished = self.outcome.winner is not None if self.outcome else self.finish is not None
        return "finished" if finished else "open"

    @cached_property
    def scores(self) -> PerSeat:
        counting = self.rows[: self.outcome.rows_counted] if self.outcome else self.rows
        return total(
            [*(row.score.scores for row in counting), *([self.totals.scores] if self.totals else [])], len(self.players)
        )

    @cached_property
    def dames(self) -> PerSeat:
        """Most lines cannot hold any, so the kas need not score those."""
        tariff, players = self.rules.tariff, self.players
        caught = [
            score(tariff, players, one.entry).dames for one in self._lines_in_force if type(one.entry) in _WITH_DAMES
        ]
        return total([*caught, self.totals.dames] if self.totals else caught, len(players))

    @cached_property
    def catchers(self) -> list[tuple[int, int]]:
        """Those who caught dames, and how many."""
        return [(member, dames) for member, dames in zip(self.players, self.dames, strict=True) if dames]

    @cached_property
    def dames_owed(self) -> dict[int, int]:
        """By member. The kassier's note stands in for the sheet until that is finished."""
        dames = self.dames
        if self.noted_dames and self.status == "open":
            dames = tuple(map(max, dames, self.noted_dames))
        return {member: count for member, count in zip(self.players, dames, strict=True) if count and not self.void}

    @cached_property
    def played(self) -> dict[int, Played]:
        """By member, in seat order. Empty until it is finished, and for a tiebreak, which earns no points."""
        if self.status != "finished" or self.tiebreak:
            return {}
        ranked = places(self.scores)
        return {
            member: Played(
                self.date,
                self.round,
                member,
                place_points(self.rules, len(ranked), place, ranked.count(place)),
                place,
                scored,
                dames,
                self.number,
            )
            for member, place, scored, dames in zip(self.players, ranked, self.scores, self.dames, strict=True)
        }

    @cached_property
    def cautions(self) -> list[Caution]:
        cautions = irregular_lines(self.rules.tariff, self.players, self.rows)
        if self.outcome:
            for row in self.rows[self.outcome.rows_counted :]:
                message = say("Line {line} came after the decision and counts only for cash.", line=row.line.number)
                cautions.append(Caution("past_decision", message, row.line.number))
        elif self.totals:
            cautions += imbalances(self.totals.scores, self.totals.dames, self.rules.zero_sum)
        else:
            cautions += self._length_cautions()
        return cautions

    def _length_cautions(self) -> list[Caution]:
        length, finished_with = self.length, self.finish.deals if self.finish else 0
        if (short := min(length, finished_with) - self.deals) > 0:
            message = say_count("It finished {count} deal short.", "It finished {count} deals short.", short)
            return [Caution("deals_short", message)]
        if self.deals > max(length, finished_with):
            return [Caution("deals_over", say("It has {deals} deals, not {length}.", deals=self.deals, length=length))]
        if self.finish and not self.deals:
            return [Caution("no_deals", say("It was finished without a single deal."))]
        return []


def imbalances(scores: PerSeat, dames: PerSeat, zero_sum: bool = True) -> list[Caution]:
    cautions = []
    if zero_sum and sum(scores) != 0:
        cautions.append(Caution("scores_not_zero", say("The scores add up to {sum}, not to zero.", sum=sum(scores))))
    if sum(dames) % DAMES:
        message = say("The dames add up to {sum}, which is no multiple of four.", sum=sum(dames))
        cautions.append(Caution("dames_not_four", message))
    return cautions
