"""Why a member's rank moved between two standings. Results may be public, so the sentences hold no remarks or money."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from babel.lists import format_list
from msgspec.structs import replace

from domain.core.fields import about
from domain.core.glossary import Explanation, Member, Name, Position, Rank
from domain.core.mentions import boompjes_named
from domain.core.messages import Message, Who, say, say_count
from domain.corrections.events import GuestCorrected, MergeFollowed, ResultCorrected, RulesAmended
from domain.season.boompje import Played
from domain.season.bulletins import BulletinRow, bulletin_rows, final_places
from domain.season.points import Points
from domain.season.standings.causes import Cause, Moment, Step, causes
from domain.season.standings.counting import points_of, score_of
from domain.season.state import Season
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.season.points import shown
from projections.season.rules.sentences import changed_rules
from projections.season.rules.view import rules_view
from projections.season.standings.counting import why_dropped

CauseKind = Literal["played", "corrected", "dropped", "rules"]

MOST_NAMED = 8
_KINDS: dict[Step, CauseKind] = {
    "rules": "rules",
    "guest": "corrected",
    "merged": "corrected",
    "unmerged": "corrected",
    "corrected": "corrected",
    "played": "played",
    "left_out": "played",
    "dropped": "dropped",
    "returned": "dropped",
}
_COUNTING_RULES = ("place_points", "place_points_five", "ties", "cap", "counting", "count_by", "rank_by", "minimum")


class RankAndValue(View, frozen=True):
    rank: Rank | None
    value: Annotated[float, about("What the standings are ranked by, to two decimals. It is 0 for who is not in them.")]
    value_exact: Annotated[str, about("The same as a whole number or a fraction.")]


class CauseView(View, frozen=True):
    kind: CauseKind
    value: Annotated[float, about("What it adds to the member's value, to two decimals.")]
    value_exact: Annotated[str, about("The same exactly. These add up to the difference.")]
    explanation: Explanation
    boompjes: Annotated[list[int], about("The boompjes that it is about.")]
    reasons: Annotated[list[str], about("The remarks of its corrections. Empty for a member's card and the public.")]


class RankMovement(View, frozen=True):
    """From one standings to another. Play and corrections are valued under the later rules."""

    member: Member
    name: Name | None
    bulletin: Annotated[int | None, about("The bulletin that it counts from. Null: from the start of the season.")]
    until_bulletin: Annotated[int | None, about("The bulletin that it ends at. Null: the standings of today.")]
    before: RankAndValue
    after: RankAndValue
    causes: list[CauseView]
    passed: Annotated[list[int], about("The members who were ahead, and are behind.")]
    passed_by: Annotated[list[int], about("The members who were behind, and are ahead.")]
    opening: Annotated[list[str], about("The sentences in front of the causes: the rank and the value.")]
    closing: Annotated[list[str], about("The sentences after the causes: everyone who made the rank change.")]
    sentences: Annotated[list[str], about("All of it in plain words, without remarks or money.")]
    position: Position


@dataclass(frozen=True)
class Snapshot:
    """The standings at one end of a movement."""

    moment: Moment
    rows: Mapping[int, BulletinRow]
    bulletin: int | None = None

    @classmethod
    def published(cls, season: Season, bulletin: int) -> Self:
        """`season` is as the command that published the bulletin left it."""
        event = season.bulletin(bulletin).data
        return cls(Moment(season, event.through), {row.member: row for row in event.rows}, bulletin)

    @classmethod
    def counted(cls, season: Season, through: dt.date) -> Self:
        return cls(Moment(season, through), {row.member: row for row in bulletin_rows(season, through)})

    @cached_property
    def ranks(self) -> dict[int, int]:
        return {member: row.rank for member, row in self.rows.items() if row.rank}

    @cached_property
    def places(self) -> dict[int, int]:
        """The ranks, but for a tie at the top that was settled."""
        return self.ranks | {one.member: one.place for one in final_places(*self.moment)}

    def value(self, member: int) -> Points:
        return self.rows[member].value if member in self.rows else 0

    def of(self, member: int) -> RankAndValue:
        return RankAndValue(self.ranks.get(member), *shown(self.value(member)))


@dataclass(frozen=True)
class Movements:
    """Two standings, held against each other for any number of members."""

    then: Snapshot
    now: Snapshot
    position: int
    localizer: Localizer

    def of(self, member: int, to_them: bool = False) -> RankMovement:
        """`to_them` speaks to the member, as a letter does."""
        before, after, told = self.then.of(member), self.now.of(member), list(self._causes(member))
        others = self._others(member)
        rank = self._your_place(member) if to_them else [self._rank(member)]
        opening = [self.localizer.say(one) for one in (*rank, *self._standing(member))]
        closing = [self.localizer.say(one) for one in self._who_moved(None if to_them else Who(member), others)]
        if sum(Fraction(str(one.value)) for one in told) != Fraction(str(after.value)) - Fraction(str(before.value)):
            closing.append(self.localizer.say(say("The figures are rounded. The standings go by the exact ones.")))
        return RankMovement(
            member,
            self.localizer.name(member),
            self.then.bulletin,
            self.now.bulletin,
            before,
            after,
            told,
            passed=others.get(("ahead", "behind"), []),
            passed_by=others.get(("behind", "ahead"), []),
            opening=opening,
            closing=closing,
            sentences=[*opening, *(one.explanation for one in told), *closing],
            position=self.position,
        )

    def _rank(self, member: int) -> Message:
        name, was, now = Who(member), self.then.ranks.get(member), self.now.ranks.get(member)
        if not now:
            return say("{name} had rank {was}.", name=name, was=was) if was else say("{name} has no rank.", name=name)
        if not was:
            return say("{name} enters the standings at rank {now}.", name=name, now=now)
        if now < was:
            return say("{name} rose from rank {was} to rank {now}.", name=name, was=was, now=now)
        if now > was:
            return say("{name} fell from rank {was} to rank {now}.", name=name, was=was, now=now)
        return say("{name} stays at rank {now}.", name=name, now=now)

    def _your_place(self, member: int) -> list[Message]:
        was, now = self.then.ranks.get(member), self.now.places.get(member)
        place = [say("You are in place {place}.", place=now)] if now else []
        return [*place, say("Last time, you were in place {place}.", place=was)] if was else place

    def _standing(self, member: int) -> Iterator[Message]:
        season, place = self.now.moment.season, self.now.places.get(member)
        if place != self.now.ranks.get(member):
            yield say("The tie at the top was settled: the final place is {place}.", place=place)
        elif member in season.guests:
            yield say("A guest plays like anyone, and is not ranked.")
        elif member not in self.now.rows:
            yield say("No finished boompje in these standings.")
        elif not place:
            yield say("No rank: that takes {minimum} boompjes.", minimum=season.rules.minimum)
        before, after = self.then.value(member), self.now.value(member)
        what = {"points": say("Points"), "score": say("Card score"), "average": say("Average")}[season.rules.rank_by]
        if before != after:
            yield say("{what}: from {was} to {now}.", what=what, was=self._figure(before), now=self._figure(after))
        elif member in self.now.rows:
            yield say("{what}: still {now}.", what=what, now=self._figure(after))

    def _causes(self, member: int) -> Iterator[CauseView]:
        rules, *others = causes(self.then.moment, self.now.moment, member)
        # A bulletin holds what was published. If this version counts its boompjes otherwise, that is a matter of rules.
        recounted = self.now.value(member) - [rules, *others][-1].value
        by_rules = rules.value - self.then.value(member) + recounted
        if by_rules or (self._changed_rules and (member in self.then.rows)):
            words = [say("The rules were changed: {change}.", change=self._figure(by_rules, signed=True))]
            yield self._view(rules, member, by_rules, [*words, *self._changed_rules])
        for previous, cause in zip([rules, *others], others, strict=False):
            change = cause.value - previous.value
            if change or cause.step != "corrected" or self._worth(cause.old) != self._worth(cause.new):
                yield self._view(cause, member, change, self._words(cause, member, change))

    def _view(self, cause: Cause, member: int, change: Points, words: Iterable[Message]) -> CauseView:
        boompjes = sorted({one.boompje for one in cause.old + cause.new if one.boompje})
        reasons = list(dict.fromkeys(self._reasons(cause, member)))
        return CauseView(_KINDS[cause.step], *shown(change), self.localizer.say_all(words), boompjes, reasons)

    def _words(self, cause: Cause, member: int, change: Points) -> Iterator[Message]:
        season, boompjes, by = self.now.moment.season, cause.old or cause.new, self._figure(change, signed=True)
        if cause.step == "guest":
            is_guest = member in season.guests
            yield (
                say("Now a guest: {change}.", change=by) if is_guest else say("No longer a guest: {change}.", change=by)
            )
            return
        count, day = len(boompjes), boompjes[0].date
        match cause.step:
            case "merged":
                yield say(
                    "Members {number} and {other} are one person, so their boompjes are put together: {change}.",
                    number=member,
                    other=cause.twin,
                    change=by,
                )
            case "unmerged":
                yield say(
                    "Members {number} and {other} are two people after all, so each has their own boompjes: {change}.",
                    number=member,
                    other=cause.twin,
                    change=by,
                )
            case "played":
                yield say_count(
                    "Played a boompje on {date}: {change}.",
                    "Played {count} boompjes on {date}: {change}.",
                    count,
                    date=day,
                    change=by,
                )
            case "left_out":
                yield say_count(
                    "A boompje is later than these standings: {change}.",
                    "{count} boompjes are later than these standings: {change}.",
                    count,
                    change=by,
                )
            case "returned":
                yield say_count(
                    "A boompje counts again: {change}.", "{count} boompjes count again: {change}.", count, change=by
                )
            case "dropped":
                yield say_count(
                    "A boompje of {date} does not count: {change}. {why}.",
                    "{count} boompjes of {date} do not count: {change}. {why}.",
                    count,
                    date=day,
                    change=by,
                    why=why_dropped(season, member)[1],
                )
            case _:
                yield self._corrected(cause, member, by)
                if season.rules.rank_by != "average" and change != self._worth(cause.new) - self._worth(cause.old):
                    yield say("Only the boompjes that count make a difference.")

    def _corrected(self, cause: Cause, member: int, by: str) -> Message:
        played = (cause.new or cause.old)[0]
        what = say("The imported result of {date}", date=played.date)
        sheet = self.now.moment.season.boompjes.get(played.boompje or 0)
        if sheet:
            what = say("Boompje {boompje} of {date}", boompje=sheet.number, date=played.date)
        if cause.old and cause.new:
            was, now = self._figure(self._worth(cause.old)), self._figure(self._worth(cause.new))
            if was == now and cause.old[0].date != played.date:
                return say("{what} was moved to that day: {change}.", what=what, change=by)
            return say("{what} was corrected from {was} to {now}: {change}.", what=what, was=was, now=now, change=by)
        if cause.new:
            return say("{what} was added by a correction: {change}.", what=what, change=by)
        if sheet and member in sheet.players and sheet.status == "open":
            return say("{what} was reopened: {change}.", what=what, change=by)
        return say("{what} was taken away by a correction: {change}.", what=what, change=by)

    def _reasons(self, cause: Cause, member: int) -> Iterator[str]:
        mended = cause.old + cause.new if cause.step == "corrected" else ()
        for number, applied in self.now.moment.season.corrections.items():
            if number in self.then.moment.season.corrections:
                continue
            match event := applied.event:
                case RulesAmended():
                    applies = cause.step == "rules"
                case GuestCorrected():
                    applies = cause.step == "guest" and event.member == member
                case MergeFollowed():
                    applies = cause.twin is not None and event.member in (member, cause.twin)
                case ResultCorrected():
                    applies = any(one.result == event.result for one in mended)
                case _:
                    applies = any(one.boompje in boompjes_named(event) for one in mended)
            if applies and (reason := self.localizer.text(event.correction.reason)):
                yield reason

    @cached_property
    def _changed_rules(self) -> list[Message]:
        """Only those that bear on the standings, which leaves out the price of a dame."""
        old, new = self.then.moment.season.rules, self.now.moment.season.rules
        counting = replace(old, **{name: getattr(new, name) for name in _COUNTING_RULES})
        changes = [
            say("{what}: was “{before}”, is now “{after}”.", what=what, before=before, after=after)
            for what, before, after in changed_rules(rules_view(old), rules_view(counting))
        ]
        return changes + [say("The contracts or the penalties are different.")] * (old.tariff != new.tariff)

    def _others(self, member: int) -> dict[tuple[str, str], list[int]]:
        """By where they stood to the member and where they stand, best first."""
        others: dict[tuple[str, str], list[int]] = {}
        if member in self.then.ranks and member in self.now.ranks:
            for other in self.now.ranks | self.then.ranks:
                was, now = (_side(one.ranks.get(other), one.ranks[member]) for one in (self.then, self.now))
                others.setdefault((was, now), []).append(other)
        return others

    def _who_moved(self, name: Who | None, others: Mapping[tuple[str, str], list[int]]) -> Iterator[Message]:
        """A rank is one more than the number of players ahead, so these are all who change it."""
        if names := self._names(others.get(("ahead", "behind"), [])):
            yours = say("You passed {names}.", names=names)
            yield say("{name} passed {names}.", name=name, names=names) if name else yours
        if names := self._names(others.get(("ahead", "level"), [])):
            yours = say("You are now level with {names}.", names=names)
            yield say("{name} is now level with {names}.", name=name, names=names) if name else yours
        if names := self._names(others.get(("ahead", "unranked"), [])):
            yield say("No longer ranked: {names}.", names=names)
        if names := self._names(others.get(("behind", "ahead"), [])):
            yours = say("You were passed by {names}.", names=names)
            yield say("{name} was passed by {names}.", name=name, names=names) if name else yours
        if names := self._names(others.get(("level", "ahead"), [])):
            yield say("Level before, and now ahead: {names}.", names=names)
        if names := self._names(others.get(("unranked", "ahead"), [])):
            yield say("Newly ranked, and ahead: {names}.", names=names)

    def _names(self, members: list[int]) -> str:
        names = [self.localizer.who(member) for member in members]
        if len(names) > MOST_NAMED + 1:
            names[MOST_NAMED:] = [self.localizer.say(say("{number} others", number=len(names) - MOST_NAMED))]
        return format_list(names, locale=self.localizer.language.locale)

    def _worth(self, boompjes: tuple[Played, ...]) -> Points:
        return score_of(boompjes) if self.now.moment.season.rules.rank_by == "score" else points_of(boompjes)

    def _figure(self, value: Points, signed: bool = False) -> str:
        return ("+" if signed and value > 0 else "") + self.localizer.language.number(value)


def ranks_and_values(rows: Iterable[BulletinRow]) -> dict[int, RankAndValue]:
    return {row.member: RankAndValue(row.rank, *shown(row.value)) for row in rows}


def _side(other: int | None, own: int) -> str:
    return "unranked" if other is None else "ahead" if other < own else "behind" if other > own else "level"
