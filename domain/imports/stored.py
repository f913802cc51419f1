import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from domain.core.facts import MemberNumber, Part, Recorded
from domain.core.messages import Message, Who, say
from domain.season import parts
from domain.season.points import simplest
from domain.season.state import Intake, Result, Season, SeasonEvent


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
