"""How a merge, and undoing it, changes a season. Seats and results follow in events of their own."""

from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from domain.facts import Recorded
from domain.league.events.corrections import PlayerMerged, PlayerUnmerged, SeatHandedOver
from domain.league.events.money import EntryReversed, MemberEntry
from domain.league.evolve.seats import change_boompje, swap_places
from domain.league.merges import holdings
from domain.league.season import Day, Holdings, Merge, Season
from domain.mentions import renumbered

E = TypeVar("E")


class _Renumbered(NamedTuple):
    """An event from before a merge, read with the number that remains."""

    original: Recorded[Any]
    data: Any
    position: int
    last: int
    hash: str
    actor: str
    recorded_at: datetime


def apply_merge(season: Season, event: PlayerMerged, position: int) -> None:
    member, into = event.member, event.into
    had = holdings(season, member)
    season.merges[member] = Merge(into, position, had, into in season.guests, season.fixed_tables.get(into))
    for day in had.days:
        season.days[day.date] = _one_attendance(day, member, into)
    if table := season.fixed_tables.pop(member, None):
        season.fixed_tables.setdefault(into, table)
    _hand_over(season, had, member, into)


def apply_unmerge(season: Season, event: PlayerUnmerged) -> None:
    """What was changed after the merge stays with the member who remained."""
    member, into = event.member, event.into
    merge = season.merges.pop(member)
    before = {day.number: day for day in merge.had.days}
    for day in list(season.days.values()):
        then = before.get(day.number)
        if then and _one_attendance(then, member, into).present.get(into) == day.present.get(into):
            season.days[day.date] = _attendance_as(then, day, {member, into})
    if merge.had.table:
        season.fixed_tables[member] = merge.had.table
        if merge.own_table is None and season.fixed_tables.get(into) == merge.had.table:
            del season.fixed_tables[into]
    _hand_over(season, merge.had, into, member)


def hand_over_seat(season: Season, event: SeatHandedOver, position: int) -> None:
    swap_places(season, None, event.players, event.boompjes, position)
    if terms := season.boompjes[event.boompje].tiebreak:
        old, new = event.players
        forfeits = tuple((new if one == old else one, deals) for one, deals in terms.forfeits)
        terms = replace(terms, contenders=_sorted_with(terms.contenders, old, new), forfeits=forfeits)
        change_boompje(season, event.boompje, tiebreak=terms)


def _hand_over(season: Season, had: Holdings, old: int, new: int) -> None:
    for when, round in season.rounds.items():
        if old in round.drawn_out and round.boompjes[0] in had.draw_outs:
            drawn_out = {new if one == old else one: cause for one, cause in round.drawn_out.items()}
            season.rounds[when] = replace(round, drawn_out=drawn_out)
    if had.in_tiebreak:
        _renumber_tiebreak(season, old, new)
    _read_again(season)


def _one_attendance(day: Day, member: int, into: int) -> Day:
    present = {one: signed_in for one, signed_in in day.present.items() if one != member}
    if member in day.present:
        present.setdefault(into, replace(day.present[member], member=into))
    left = frozenset(into if one == member else one for one in day.left)
    return replace(day, present=present, left=left.difference(present))


def _attendance_as(then: Day, day: Day, members: set[int]) -> Day:
    present = {one: signed_in for one, signed_in in day.present.items() if one not in members}
    present |= {one: signed_in for one, signed_in in then.present.items() if one in members}
    return replace(day, present=present, left=(day.left - members) | (then.left & members))


def _renumber_tiebreak(season: Season, old: int, new: int) -> None:
    season.stages = tuple(
        replace(renumbered(one, old, new), leaders=_sorted_with(one.leaders, old, new)) for one in season.stages
    )
    season.forfeits = tuple(
        replace(renumbered(one, old, new), leaders=_sorted_with(one.leaders, old, new)) for one in season.forfeits
    )
    season.tiebreak_dates = {_sorted_with(leaders, old, new): day for leaders, day in season.tiebreak_dates.items()}


def _sorted_with(members: tuple[int, ...], old: int, new: int) -> tuple[int, ...]:
    return tuple(sorted(new if one == old else one for one in members))


def _read_again(season: Season) -> None:
    """Entries, movements and disputes never change, so each is worked out anew from what was written."""
    for number, record in season.entries.items():
        record = _as_merged(season, record)
        if isinstance(reversal := record.data, EntryReversed):
            # It follows the entry that it cancels, also if it came after the merge.
            cancelled = season.entries[reversal.reverses].data
            if isinstance(cancelled, MemberEntry):
                record = _with_data(record, replace(reversal, member=cancelled.member))
        season.entries[number] = record
    movements = {number: _as_merged(season, one) for number, one in season.treasury.movements.items()}
    season.treasury = replace(season.treasury, movements=movements)
    for number, dispute in season.disputes.items():
        season.disputes[number] = replace(dispute, raised=_as_merged(season, dispute.raised))


def _as_merged(season: Season, record: Recorded[E]) -> Recorded[E]:
    data = _original(record).data
    for member, merge in season.merges.items():
        if record.position < merge.position:
            data = renumbered(data, member, merge.into)
    return _with_data(record, data)


def _with_data(record: Recorded[E], data: E) -> Recorded[E]:
    one = _original(record)
    return (
        one
        if data == one.data
        else _Renumbered(one, data, one.position, one.last, one.hash, one.actor, one.recorded_at)
    )


def _original(record: Recorded[E]) -> Recorded[E]:
    return record.original if isinstance(record, _Renumbered) else record
