"""How the calendar, attendance and draws change a season."""

from datetime import date
from typing import assert_never, cast

from msgspec.structs import replace

from domain.facts import Recorded
from domain.league.events import days as d
from domain.league.evolve.seats import change_boompje, seat_tables, swap_places
from domain.league.season import CorrectedPart, Day, Result, Round, Season


def apply_to_days(season: Season, record: Recorded[d.AnyDayEvent]) -> None:
    days, rounds, position = season.days, season.rounds, record.position
    match event := record.data:
        case d.PlayerSignedIn(day, member) as signed_in:
            days[day] = replace(
                days[day], present={**days[day].present, member: signed_in}, left=days[day].left - {member}
            )
        case d.PlayerSignedOut(day, member):
            present = {other: one for other, one in days[day].present.items() if other != member}
            days[day] = replace(days[day], present=present, left=days[day].left | {member})
        case d.RoundDrawn(day, round, tables, seed):
            seat_tables(season, Round(day, round, seed, ()), {one.boompje: one.players for one in tables}, position)
        case d.TableAdded(day, round, number, players):
            seat_tables(season, rounds[day, round], {number: players}, position)
        case d.PlayerDrawnOut(day, round, member, cause):
            rounds[day, round] = replace(rounds[day, round], drawn_out={**rounds[day, round].drawn_out, member: cause})
        case d.RoundWithdrawn(day, round, numbers):
            del rounds[day, round]
            for number in numbers:
                change_boompje(season, number, void=True, withdrawn=True)
        case d.PlayersSwapped(day, round, players, numbers):
            swap_places(season, (day, round), players, numbers, position)
        case d.GuestAdmitted(member):
            season.guests |= {member}
        case d.TableFixed(member, fixed):
            season.fixed_tables.pop(member, None)
            season.fixed_tables |= {member: fixed} if fixed else {}
        case d.DayAdded(day):
            days[day] = Day(len(days) + len(season.cancelled) + 1, day, position)
        case d.DayMoved(day, to, numbers, results) as moved:
            days[to] = replace(days.pop(day), date=to, changed_at=position)
            if numbers or results:
                _move_play(season, moved)
            _lapse_rounds(season, day)
        case d.DayCancelled(day, reason):
            season.cancelled += (replace(days.pop(day), changed_at=position, reason=reason),)
            _lapse_rounds(season, day)
        case d.DayClosed(day):
            days[day] = replace(days[day], closed_at=position)
        case d.DayReopened(day):
            days[day] = replace(days[day], closed_at=None)
        case d.BulletinPublished(number, day):
            if day in days:
                days[day] = replace(days[day], bulletin=number)
            season.bulletins += (cast("Recorded[d.BulletinPublished]", record),)
        case _:
            assert_never(event)


def _lapse_rounds(season: Season, day: date) -> None:
    """Rounds stay behind only when all their boompjes are void, so nobody has had a turn in them."""
    for round in season.rounds_of(day):
        season.rounds[day, round.number] = replace(round, drawn_out={}, lapsed=True)


def _move_play(season: Season, moved: d.DayMoved) -> None:
    def redated(part: CorrectedPart) -> CorrectedPart:
        return replace(part, date=moved.to) if isinstance(part, Round | Result) and part.date == moved.date else part

    for when, number in [key for key in season.rounds if key[0] == moved.date]:
        season.rounds[moved.to, number] = replace(season.rounds.pop((when, number)), date=moved.to)
    for number in moved.boompjes:
        change_boompje(season, number, date=moved.to)
    for number in moved.results:
        season.results[number] = replace(season.results[number], date=moved.to)
    # An undo must still find the round or the result that its correction changed.
    for number, applied in season.corrections.items():
        season.corrections[number] = replace(applied, before=redated(applied.before), after=redated(applied.after))


def opened_season(opened: d.SeasonOpened) -> Season:
    days = {day: Day(number, day, changed_at=1) for number, day in enumerate(opened.days, 1)}
    start_year = opened.start_year or opened.days[0].year
    return Season(opened.season, start_year, opened.rules, days, own_calendar=opened.start_year is None)
