"""The payments that go with dames which were paid at the time."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Mapping

from domain.kas import book
from domain.kas.entries import PaymentRecorded
from domain.season.state import Season


def payments_for(season: Season, dames: Mapping[tuple[dt.date, int], int]) -> Iterator[PaymentRecorded]:
    """One for each play day and member. `season` holds the imported dames already.

    What the kassier booked on that day, beyond any older debt, was for these dames and is not booked again.
    """
    cents = season.rules.dame_cents
    moves: Counter[tuple[dt.date, int]] = Counter()
    for day, member, count in book.dames_owed(season):
        moves[day, member] += count * cents
    for event in season.money():
        for member, amount in event.posting(season).owed.items():
            moves[event.date, member] += amount
    owed: Counter[int] = Counter()
    entry = len(season.entries)
    for (day, member), move in sorted(moves.items()):
        due = max(0, min(dames.get((day, member), 0) * cents, max(0, owed[member]) + move))
        owed[member] += move - due
        if due:
            entry += 1
            yield PaymentRecorded(entry, day, member, due, "cash", None)
