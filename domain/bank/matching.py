"""The book beside the bank: which entries are which movements, and what only one of the two has."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from domain.bank.events import MovementImported, MovementMatched, MovementSetAside
from domain.kas import book
from domain.kas.book import CARRIES, OPENINGS
from domain.kas.entries import AnyMoneyEvent, MemberEntry
from domain.season.state import Season

Status = Literal["booked", "matched", "open"]

# How far the kassier's date may be from the bank's. Play days are four weeks apart, and their payments look alike.
NEAR = dt.timedelta(days=14)
_BOOKED_LATE = dt.timedelta(days=45)


class Transfer(NamedTuple):
    """What matching knows of a movement: whose reference it carries, and whom its name suggests."""

    number: int
    date: dt.date
    amount: int
    member: int | None
    payer: int | None


class Pair(NamedTuple):
    """A movement and an entry that may be the same money. The likelier sorts first."""

    doubt: int
    apart: dt.timedelta
    movement: int
    entry: int


_SAME_MEMBER, _NO_MEMBER, _UNKNOWN_PAYER = range(3)


def matches(season: Season) -> dict[int, MovementMatched]:
    """By movement. Reversing an entry opens its movement again."""
    reversed_entries = book.reversals(season).keys()
    outcomes = season.treasury.outcomes.values()
    matched = (one for one in outcomes if isinstance(one, MovementMatched))
    return {one.movement: one for one in matched if reversed_entries.isdisjoint(one.entries)}


def matched_entries(season: Season) -> dict[int, MovementImported]:
    movement = season.treasury.movement
    return {entry: movement(one.movement) for one in matches(season).values() for entry in one.entries}


def status(match: MovementMatched | None) -> Status:
    return "open" if match is None else "booked" if match.booked else "matched"


def open_movements(season: Season) -> list[MovementImported]:
    matched, outcomes = matches(season), season.treasury.outcomes
    return [
        record.data
        for number, record in season.treasury.movements.items()
        if number not in matched and not isinstance(outcomes.get(number), MovementSetAside)
    ]


def unmatched_entries(season: Season) -> dict[int, int]:
    """What each does to the bank, for the entries that should have a movement and have none."""
    matched = matched_entries(season)
    posted = ((one.entry, one.posting(season)) for one in book.in_force(season) if one.entry not in matched)
    return {entry: one.bank for entry, one in posted if one.bank and one.heading not in (*OPENINGS, *CARRIES)}


def balance_in_book(season: Season, date: dt.date) -> int:
    """What the bank should say at the end of that day. A matched entry counts from the bank's own date."""
    matched, total = matched_entries(season), 0
    for event in book.in_force(season):
        posted = event.posting(season)
        if posted.heading in OPENINGS or (
            posted.heading != "carried_out" and matched.get(event.entry, event).date <= date
        ):
            total += posted.bank
    return total


def pair_up(season: Season, movements: Iterable[Transfer], entries: Mapping[int, int]) -> dict[int, int]:
    """For each movement, the one of `entries` that it is."""
    by_amount: dict[int, list[AnyMoneyEvent]] = defaultdict(list)
    for number, amount in entries.items():
        by_amount[amount].append(season.entries[number].data)
    pairs = sorted(
        Pair(doubt, abs(entry.date - movement.date), movement.number, entry.entry)
        for movement in movements
        for entry in by_amount[movement.amount]
        if (doubt := _doubt(movement, entry)) is not None
    )
    paired: dict[int, int] = {}
    for level in (_SAME_MEMBER, _NO_MEMBER, _UNKNOWN_PAYER):
        taken = set(paired.values())
        free = [one for one in pairs if one.doubt == level and one.movement not in paired and one.entry not in taken]
        if level == _UNKNOWN_PAYER:  # with no name to go by, only a pair without a rival will do
            rivals = Counter(one.movement for one in free), Counter(one.entry for one in free)
            free = [one for one in free if rivals[0][one.movement] == rivals[1][one.entry] == 1]
        for pair in free:
            if pair.movement not in paired and pair.entry not in taken:
                paired[pair.movement] = pair.entry
                taken.add(pair.entry)
    return paired


def _doubt(movement: Transfer, entry: AnyMoneyEvent) -> int | None:
    """None if they cannot be the same."""
    member, later = entry.member if isinstance(entry, MemberEntry) else None, entry.date - movement.date
    if member is not None and member == (movement.member or movement.payer):
        return _SAME_MEMBER if -NEAR <= later <= _BOOKED_LATE else None
    if abs(later) > NEAR or movement.member:
        return None
    if member is None:
        return _NO_MEMBER
    return None if movement.payer else _UNKNOWN_PAYER
