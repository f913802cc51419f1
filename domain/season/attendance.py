"""Who is here on a play day."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from domain.club.context import Context
from domain.core.facts import Event, Form, MemberNumber, Part, Recorded
from domain.core.fields import about
from domain.core.glossary import Late
from domain.core.messages import Message, Who, say
from domain.core.refusals import Conflict
from domain.season import parts
from domain.season.state import Day, Season, SeasonEvent, in_play


class SignInForm(Form, frozen=True):
    """`late` is worked out when it is left out. `fourth_round` says that the player asks for extra rounds."""

    late: Late | None = None
    fourth_round: Annotated[bool | None, about("Whether the member asks for an extra round.")] = None


class PlayerSignedIn(SeasonEvent, frozen=True):
    date: dt.date
    member: MemberNumber
    late: bool
    fourth_round: bool

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        day = season.days[self.date]
        season.days[self.date] = replace(day, present={**day.present, self.member: self}, left=day.left - {self.member})

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.attendance(self.date, self.member))

    def in_words(self) -> Message:
        return say("{member} is signed in.", member=Who(self.member))


def sign_in(season: Season, context: Context, date: dt.date, member: int, form: SignInForm) -> list[Event]:
    earlier = open_day(season, date).present.get(member)
    if earlier:
        late, fourth_round = earlier.late, earlier.fourth_round
    else:
        context.check_players([member], "member")
        if not season.day(date).present:
            warn_of_wrong_day(season, context, date)
        past_the_hour = (
            context.today == date and context.now.time().replace(second=0, microsecond=0) > season.rules.sign_in_by
        )
        late, fourth_round = past_the_hour or bool(season.rounds_of(date)), False
    signed_in = PlayerSignedIn(
        date,
        member,
        late if form.late is None else form.late,
        fourth_round if form.fourth_round is None else form.fourth_round,
    )
    return [] if signed_in == earlier else [signed_in]


class PlayerSignedOut(SeasonEvent, frozen=True):
    date: dt.date
    member: MemberNumber

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        day = season.days[self.date]
        present = {other: one for other, one in day.present.items() if other != self.member}
        season.days[self.date] = replace(day, present=present, left=day.left | {self.member})
        for round in season.rounds_of(self.date)[-1:]:
            if any(table.status == "open" for table in season.tables(round)):
                release_leavers(season, self.date, round.number)

    def changes(self, season: Season) -> Iterator[Part]:
        yield from (parts.day(self.date), parts.attendance(self.date, self.member))

    def in_words(self) -> Message:
        return say("{member} is signed out.", member=Who(self.member))


def sign_out(season: Season, context: Context, date: dt.date, member: int) -> list[Event]:
    context.member(member)
    if member not in open_day(season, date).present:
        return []
    for round in season.rounds_of(date)[-1:]:
        for table in season.tables(round):
            if member in table.players and not in_play(table):
                message = say(
                    "{member} still has a seat at table {table} of round {round}. "
                    "If they do not play it, change the tables.",
                    member=Who(member),
                    table=table.table,
                    round=round.number,
                )
                context.warn("still_seated", message)
    return [PlayerSignedOut(date, member)]


def release_leavers(season: Season, date: dt.date, number: int) -> None:
    """Giving up a seat in order to go home is no draw-out, whether the swap or the signing out comes first."""
    round = season.rounds[date, number]
    gone = round.gave_up_seat & season.days[date].left
    drawn_out = {member: cause for member, cause in round.drawn_out.items() if member not in gone}
    season.rounds[date, number] = replace(round, drawn_out=drawn_out)


def went_home(season: Season, date: dt.date) -> set[int]:
    """Those who signed out after they were in a round. Any other was perhaps signed in by mistake."""
    took_part: set[int] = set()
    for round in season.rounds_of(date):
        took_part.update(season.playing_in(date, round.number), round.drawn_out, round.gave_up_seat)
    return took_part & season.day(date).left


def warn_of_wrong_day(season: Season, context: Context, date: dt.date) -> None:
    """For the first tick or draw of a day, while today or an earlier day is still to be played."""
    played = season.days_played()
    to_come = (day.date for day in season.days.values() if day.date >= context.today and not day.closed_at)
    due = min((day for day in to_come if day == context.today or day not in played), default=date)
    if date not in played and (date > due or date < due == context.today):
        context.warn("not_the_next_day", say("This is {date}, but the next play day is {due}.", date=date, due=due))


def open_day(season: Season, date: dt.date) -> Day:
    """A day on which play can still be arranged."""
    day = season.day(date)
    season.check_running()
    if day.closed_at:
        raise Conflict("day_closed", "{date} is closed. The board can reopen it.", date=date)
    return day


class GuestAdmitted(SeasonEvent, frozen=True):
    """They play this season as a guest, whatever they become later."""

    member: MemberNumber

    def apply(self, season: Season, record: Recorded[Self]) -> None:
        season.guests |= {self.member}

    def changes(self, season: Season) -> Iterator[Part]:
        yield parts.guest(self.member)

    def in_words(self) -> Message:
        return say("{member} plays this season as a guest.", member=Who(self.member))


def admit(season: Season, context: Context, members: list[int]) -> list[Event]:
    """Whether someone is a guest is settled for the season when they first play in it, or by a correction."""
    guests = [member for member in members if context.member(member).guest and member not in season.guests]
    if not guests:
        return []
    known = {member for boompje in season.boompjes.values() for member in boompje.players}
    known |= {result.member for result in season.results.values()}
    known |= season.guests_corrected
    return [GuestAdmitted(member) for member in guests if member not in known]


def check_not_playing(season: Season, date: dt.date, round: int, members: list[int], field: str) -> None:
    if twice := season.playing_in(date, round).intersection(members):
        raise Conflict(
            "already_in_round",
            "{member} already plays in round {round}.",
            field=field,
            member=Who(min(twice)),
            round=round,
        )
