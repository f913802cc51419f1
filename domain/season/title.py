"""Finishing the season, and the tiebreak, which holds for as long as exactly its `leaders` are tied for first."""

import datetime as dt
from collections.abc import Iterator
from math import ceil
from random import Random
from typing import Annotated, ClassVar, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import BoompjeNumber, Event, EventPart, Form, MemberNumber, Part, Recorded, TextRef
from domain.core.fields import about
from domain.core.glossary import Member, Reason, ReasonForm, Seed
from domain.core.mentions import boompjes_named
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict, Impossible, NotFound
from domain.season import parts
from domain.season.boompje import Boompje
from domain.season.bulletins import publish_last_day
from domain.season.calendar import DateForm, DayClosed
from domain.season.evolve import with_pending
from domain.season.seats import change_boompje
from domain.season.standings.championship import Tiebreak, championship
from domain.season.standings.ranking import standings
from domain.season.state import Season, SeasonEvent, in_play
from domain.season.tiebreak_table import TiebreakTerms

LONGEST_DELAY = dt.timedelta(days=366)


class TitleEvent(SeasonEvent, frozen=True):
    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.TITLE, *map(parts.sheet, boompjes_named(self)))


class FinishSeasonForm(Form, frozen=True):
    """`close_days` closes the days that were played and are still open, and publishes the final standings."""

    close_days: Annotated[bool, about("Also closes the days that were played and are still open.")] = False


class SeasonFinished(TitleEvent, frozen=True):
    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.finished = True

    def in_words(self) -> Message:
        return say("The season is finished.")


def finish_season(season: Season, context: Context, form: FinishSeasonForm) -> list[Event]:
    season.check_running()
    if missing := season.missing_sheets():
        raise Conflict(
            "boompjes_open", "These boompjes are still open: {boompjes}. Finish or void them.", boompjes=missing[:20]
        )
    if not (rows := standings(season)):
        raise Conflict("nothing_played", "Nothing has been played yet.")
    if not any(row.qualified for row in rows):
        message = say("Nobody has played enough boompjes for a rank, so nobody will come first.")
        context.warn("nobody_ranked", message)
    still_open = [date for date in sorted(season.days_played()) if not season.day(date).closed_at]
    if not form.close_days:
        for date in still_open:
            context.warn("day_open", say("{date} is not closed. Close it to publish its standings.", date=date))
        return [SeasonFinished()]
    finishing = [*map(DayClosed, still_open), SeasonFinished()]
    return [*finishing, *publish_last_day(with_pending(season, finishing), context)]


class SeasonReopened(TitleEvent, frozen=True):
    reason: TextRef

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.finished = False

    def in_words(self) -> Message:
        return say("The season is open again.")


def reopen_season(season: Season, context: Context, form: ReasonForm) -> list[Event]:
    reason = context.remark(form.reason)
    if not season.finished:
        raise Conflict("season_running", "The season is not finished.")
    return [SeasonReopened(reason)]


class TiebreakForm(Form, frozen=True):
    volunteers: Annotated[tuple[int, ...], about("The members who fill the tables beside the contenders.")] = ()
    seed: Seed | None = None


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


def draw_tiebreak(season: Season, context: Context, form: TiebreakForm) -> list[Event]:
    context.check_players(form.volunteers, "volunteers")
    tiebreak = _undecided(season)
    if tiebreak.tables:
        raise Conflict("tiebreak_under_way", "The tiebreak is being played. Finish its tables first.")
    if contending := set(form.volunteers).intersection(tiebreak.contenders):
        raise Impossible(
            "volunteer_contends",
            "{member} is a contender, not a volunteer.",
            field="volunteers",
            member=Who(min(contending)),
        )
    if len(form.volunteers) != tiebreak.volunteers_needed:
        raise Impossible(
            "wrong_volunteers",
            "Volunteers needed to fill the tables: {needed}, not {given}.",
            field="volunteers",
            needed=tiebreak.volunteers_needed,
            given=len(form.volunteers),
        )
    seed = context.seed if form.seed is None else form.seed
    lot = Random(seed)
    count = ceil(len(tiebreak.contenders) / 4)
    # Dealt round like cards, contenders first, so that they are spread as evenly as can be.
    queue = [*_shuffled(tiebreak.contenders, lot), *_shuffled(form.volunteers, lot)]
    tables = []
    for index, number in enumerate(season.new_boompje_numbers(count)):
        players = _shuffled(tuple(queue[index::count]), lot)
        tables.append(TiebreakTable(number, players, tuple(m for m in tiebreak.contenders if m in players)))
    date = tiebreak_date(season, tiebreak)
    return [TiebreakDrawn(tiebreak.leaders, tiebreak.stage, date, season.rules.tiebreak_deals, seed, tuple(tables))]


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


def postpone_tiebreak(season: Season, form: DateForm) -> list[Event]:
    tiebreak = _undecided(season)
    first, last = max(season.days_played()), season.last_date + LONGEST_DELAY
    if not first <= form.date <= last:
        raise Impossible(
            "outside_season", "Choose a date from {first} to {last}.", field="date", first=first, last=last
        )
    waiting = tuple(table.number for table in tiebreak.tables if not in_play(table))
    return [TiebreakPostponed(tiebreak.leaders, form.date, waiting)]


class ForfeitForm(Form, frozen=True):
    member: Member
    reason: Reason | None = None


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


def forfeit(season: Season, context: Context, form: ForfeitForm) -> list[Event]:
    context.member(form.member)
    tiebreak, reason = _undecided(season), context.optional_remark(form.reason, "reason")
    if form.member not in tiebreak.contenders:
        raise Conflict("not_a_contender", "{member} is not a contender.", field="member", member=Who(form.member))
    for table in tiebreak.tables:
        if form.member in table.players and table.status == "open":
            return [
                ContenderForfeited(tiebreak.leaders, form.member, tiebreak.stage, table.number, table.deals, reason)
            ]
    # They have won their table, or none is drawn yet: either way they give up the stage to come.
    return [ContenderForfeited(tiebreak.leaders, form.member, tiebreak.stage + bool(tiebreak.tables), None, 0, reason)]


class ForfeitWithdrawn(TitleEvent, frozen=True):
    leaders: tuple[MemberNumber, ...]
    member: MemberNumber

    label: ClassVar[Message] = say("A forfeit is taken back")

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        _set_forfeits(season, tuple(f for f in season.forfeits if (f.leaders, f.member) != (self.leaders, self.member)))

    def in_words(self) -> Message:
        return say("The forfeit of {member} is taken back.", member=Who(self.member))


def withdraw_forfeit(season: Season, member: int) -> list[Event]:
    tiebreak = championship(season).tiebreak
    if not tiebreak or not any((one.leaders, one.member) == (tiebreak.leaders, member) for one in season.forfeits):
        raise NotFound("not_found", "{member} has not forfeited.", member=Who(member))
    return [ForfeitWithdrawn(tiebreak.leaders, member)]


def tiebreak_date(season: Season, tiebreak: Tiebreak) -> dt.date:
    """On the spot, unless the board has put it off."""
    return season.tiebreak_dates.get(tiebreak.leaders) or max(season.days_played())


def _set_forfeits(season: Season, forfeits: tuple[ContenderForfeited, ...]) -> None:
    for number in {forfeit.boompje for forfeit in (*season.forfeits, *forfeits) if forfeit.boompje}:
        if terms := season.boompjes[number].tiebreak:
            at_table = tuple((f.member, f.deals_played) for f in forfeits if f.boompje == number)
            change_boompje(season, number, tiebreak=replace(terms, forfeits=at_table))
    season.forfeits = forfeits


def _undecided(season: Season) -> Tiebreak:
    title = championship(season)
    if title.status != "tiebreak" or title.tiebreak is None:
        raise Conflict("no_tiebreak", "No tiebreak is due. That takes a finished season with a tie for first.")
    return title.tiebreak


def _shuffled(members: tuple[int, ...], lot: Random) -> tuple[int, ...]:
    return tuple(sorted(sorted(members), key=lambda _: lot.random()))
