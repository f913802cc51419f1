"""What a number has in a season, and how a merge hands it to another. Seats and results have events of their own."""

from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from domain.core.facts import Recorded
from domain.core.mentions import members_named, renumbered
from domain.kas.entries import EntryReversed, MemberEntry
from domain.season.seats import change_boompje
from domain.season.state import Day, Holdings, Merge, Season

E = TypeVar("E")


def holdings(season: Season, member: int) -> Holdings:
    return Holdings(
        boompjes=tuple(one.number for one in season.boompjes.values() if member in one.players and not one.withdrawn),
        results=tuple(one.number for one in season.results.values() if one.member == member),
        draw_outs=tuple(one.boompjes[0] for one in season.rounds.values() if member in one.drawn_out),
        days=tuple(day for day in season.days.values() if member in day.present or member in day.left),
        table=season.fixed_tables.get(member),
        in_tiebreak=any(member in leaders for leaders in season.tiebreak_dates)
        or any(member in members_named(event) for event in (*season.stages, *season.forfeits)),
    )


def is_in(season: Season, member: int) -> bool:
    disputes = (one.raised for one in season.disputes.values())
    records = (*season.entries.values(), *season.treasury.movements.values(), *disputes)
    return holdings(season, member) != Holdings() or any(member in members_named(one.data) for one in records)


class _Renumbered(NamedTuple):
    """An event from before a merge, read with the number that remains."""

    original: Recorded[Any]
    data: Any
    position: int
    last: int
    hash: str
    actor: str
    recorded_at: datetime


def apply_merge(season: Season, member: int, into: int, position: int) -> None:
    had = holdings(season, member)
    season.merges[member] = Merge(into, position, had, into in season.guests, season.fixed_tables.get(into))
    for day in had.days:
        season.days[day.date] = _one_attendance(day, member, into)
    if table := season.fixed_tables.pop(member, None):
        season.fixed_tables.setdefault(into, table)
    _hand_over(season, had, member, into)


def apply_unmerge(season: Season, member: int, into: int) -> None:
    """What was changed after the merge stays with the member who remained."""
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


def hand_over_tiebreak_seat(season: Season, boompje: int, old: int, new: int) -> None:
    if terms := season.boompjes[boompje].tiebreak:
        forfeits = tuple((new if one == old else one, deals) for one, deals in terms.forfeits)
        terms = replace(terms, contenders=_sorted_with(terms.contenders, old, new), forfeits=forfeits)
        change_boompje(season, boompje, tiebreak=terms)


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
