"""Holding rows against what the season has. Tables are told apart by their players, whatever their numbers."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from domain.core.facts import MemberNumber, Part, Recorded
from domain.core.messages import Message, Who, say
from domain.core.refusals import Flaw
from domain.imports.rows import Seat, Table
from domain.season import parts
from domain.season.boompje import Boompje
from domain.season.points import Points, place_points, places, simplest
from domain.season.state import Intake, Result, Season, SeasonEvent

Held = Boompje | Result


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


class Stored:
    """What each player has in each round, indexed once."""

    def __init__(self, season: Season) -> None:
        self._rules = season.rules
        self._in_force: dict[tuple[dt.date, int, int], Held] = {}
        self._void: dict[tuple[dt.date, int, int], list[Held]] = defaultdict(list)
        for held in _worth_knowing(season):
            for member in held.players if isinstance(held, Boompje) else (held.member,):
                if held.void:
                    self._void[held.date, held.round, member].append(held)
                else:
                    self._in_force[held.date, held.round, member] = held

    def of(self, seat: Seat) -> Held | None:
        return self._in_force.get((seat.date, seat.round, seat.member))

    def in_force(self) -> Iterator[tuple[dt.date, int, int, Held]]:
        return ((*key, held) for key, held in self._in_force.items())

    def of_day(self, day: dt.date, member: int) -> list[Held]:
        rounds = range(1, self._rules.rounds + self._rules.extra_rounds + 1)
        return [held for round in rounds if (held := self._in_force.get((day, round, member)))]

    def against_day(self, shares: Sequence[Seat]) -> Iterator[Flaw]:
        """A day's total is held against all that its player has on that day."""
        seat = shares[0]
        stored: list[Earned] = []
        for held in self.of_day(seat.date, seat.member):
            if isinstance(held, Boompje) and held.status != "finished":
                yield _still_open(seat, held)
                return
            stored += filter(None, [earned(held, seat.member)])
        points, given = sum(one.points for one in stored), sum(one.row.points or 0 for one in shares)
        if points != given:
            yield _differs(seat, "points", str(points), str(given))
        if seat.row.dames not in (None, dames := sum(one.dames for one in stored)):
            yield _differs(seat, "dames", dames, seat.row.dames)

    def voided(self, seat: Seat) -> list[Held]:
        return self._void.get((seat.date, seat.round, seat.member), [])

    def boompje_of(self, table: Table) -> Boompje | None:
        """The boompje in force of just these players."""
        held = self.of(table[0])
        return held if isinstance(held, Boompje) and _same_players(held, table) else None

    def against_table(self, table: Table) -> Iterator[Flaw]:
        """What keeps a table from being new, filling its empty boompje, or being there already."""
        if boompje := self.boompje_of(table):
            if boompje.status == "finished":
                yield from _against_sheet(boompje, table)
            elif boompje.rows:
                yield _still_open(table[0], boompje)
        elif any(map(self.of, table)):
            yield from self._against_others(table)
        else:
            for held in self.voided(table[0]):
                finished = isinstance(held, Boompje) and held.finish and _same_players(held, table)
                if finished and isinstance(held, Boompje) and not any(_against_sheet(held, table)):
                    yield _was_voided(table[0], "score")

    def against_points(self, seat: Seat) -> Iterator[Flaw]:
        points = seat.row.points or Fraction(0)
        if held := self.of(seat):
            yield from _against_points(held, seat, points, "points")
        elif any(
            isinstance(one, Result) and not any(_against_points(one, seat, points, "points"))
            for one in self.voided(seat)
        ):
            yield _was_voided(seat, "points")

    def _against_others(self, table: Table) -> Iterator[Flaw]:
        if all(isinstance(self.of(seat), Result) for seat in table):
            ranked = places([seat.row.score or 0 for seat in table])
            for seat, place in zip(table, ranked, strict=True):
                if held := self.of(seat):
                    points = place_points(self._rules, len(table), place, ranked.count(place))
                    yield from _against_points(held, seat, points, "score")
            return
        for seat in table:
            if isinstance(held := self.of(seat), Boompje):
                message = say(
                    "In this round {member} sits with {others}, in boompje {boompje}.",
                    member=Who(seat.member),
                    others=tuple(Who(other) for other in held.players if other != seat.member),
                    boompje=held.number,
                )
                yield seat.flaw_of_player("table_differs", message)
            elif held:
                message = say(
                    "{member} already has points for this round. Void result {result} first.",
                    member=Who(seat.member),
                    result=held.number,
                )
                yield seat.flaw_of_player("already_in_round", message)


class Earned(NamedTuple):
    points: Points
    dames: int


def earned(held: Held, member: int) -> Earned | None:
    """None while the boompje is not finished."""
    if isinstance(held, Result):
        return Earned(held.points, held.dames)
    return Earned(held.played[member].points, held.played[member].dames) if held.status == "finished" else None


def _worth_knowing(season: Season) -> Iterator[Held]:
    """What went with an import that was undone is no reason to refuse the mended file."""
    undone = [made for made in season.imports.values() if made.undone_by]
    boompjes = {number for made in undone for number in made.boompjes if number not in made.filled}
    results = {number for made in undone for number in made.results}
    yield from (one for one in season.boompjes.values() if not (one.tiebreak or (one.void and one.number in boompjes)))
    yield from (one for one in season.results.values() if not (one.void and one.number in results))


def _same_players(boompje: Boompje, table: Table) -> bool:
    return set(boompje.players) == {seat.member for seat in table}


def _against_sheet(boompje: Boompje, table: Table) -> Iterator[Flaw]:
    for seat in table:
        index = boompje.players.index(seat.member)
        if seat.row.score != boompje.scores[index]:
            yield _differs(seat, "score", boompje.scores[index], seat.row.score)
        if seat.row.dames not in (None, boompje.dames[index]):
            yield _differs(seat, "dames", boompje.dames[index], seat.row.dames)


def _against_points(held: Held, seat: Seat, points: Points, field: str) -> Iterator[Flaw]:
    if (stored := earned(held, seat.member)) is None:
        assert isinstance(held, Boompje)
        # Taken beside the open boompje, these points would count twice once its sheet came in.
        yield _still_open(seat, held)
        return
    if points != stored.points:
        yield _differs(seat, field, str(stored.points), str(points))
    if seat.row.dames not in (None, stored.dames):
        yield _differs(seat, "dames", stored.dames, seat.row.dames)


def _differs(seat: Seat, field: str, stored: object, given: object) -> Flaw:
    message = say(
        "The books have {stored} for {member} here, and the file has {given}. Mend the file, or make a correction.",
        stored=stored,
        member=Who(seat.member),
        given=given,
    )
    return seat.row.at.flaw(field, "differs_from_stored", message)


def _still_open(seat: Seat, boompje: Boompje) -> Flaw:
    message = say(
        "{member} plays in boompje {boompje}, which is still open. Finish or void it first.",
        member=Who(seat.member),
        boompje=boompje.number,
    )
    return seat.flaw_of_player("boompje_open", message)


def _was_voided(seat: Seat, field: str) -> Flaw:
    message = say("This result was voided. Take it out of the file, or undo that correction.")
    return seat.row.at.flaw(field, "was_voided", message)
