"""The moment that a seal stands for, and what was corrected after it. Results may be public, so this holds no money."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import groupby

from domain.corrections import Corrected
from domain.facts import Recorded
from domain.league.events import SeasonEvent
from domain.league.evolve import evolve
from domain.league.season import Season
from domain.messages import Message, Money
from projections.changes import Change, MemberChange, change
from projections.in_words import in_words
from projections.league.championship import Prizes
from projections.league.correction_words import correction_in_words
from projections.league.differences import StandingState, difference
from projections.localizer import Localizer
from projections.views import View


class SealView(View, frozen=True):
    """The event of this log that has the seal. `position` is that event's, not the log's last."""

    position: int
    recorded_at: dt.datetime
    hash: str


class LaterCorrection(View, frozen=True):
    """`standings` and `champions` are what it changed at the time when it was made."""

    correction: int
    recorded_at: dt.datetime
    description: str
    undoes: int | None
    standings: list[MemberChange[StandingState]]
    champions: Change[list[int]] | None


def later_corrections(
    season: Season, later: Sequence[Recorded[SeasonEvent]], localizer: Localizer
) -> Iterator[LaterCorrection]:
    """`later` are the events that follow `season`."""
    for number, group in groupby(later, _correction_number):
        records = list(group)
        before, season = season, evolve(season, records)
        if number is not None:
            applied = season.corrections[number]
            changes, _ = difference(before, season, localizer)
            title = changes.championship
            words = [one for one in correction_in_words(applied) if not _names_money(one)]
            yield LaterCorrection(
                number,
                records[0].recorded_at,
                " ".join(map(localizer.say, words or [in_words(applied.event)])),
                applied.event.correction.undoes,
                [one for one in changes.standings if _ranked_otherwise(one)],
                change(_champions(title.before), _champions(title.after)) if title else None,
            )


def _correction_number(record: Recorded[SeasonEvent]) -> int | None:
    """One correction can be many events, as a merge is, and only their effect together ever held."""
    return record.data.correction.number if isinstance(record.data, Corrected) else None


def _champions(prizes: Prizes) -> list[int]:
    return [] if prizes.provisional else prizes.champions


def _ranked_otherwise(row: MemberChange[StandingState]) -> bool:
    before, after = row.before, row.after
    return not (before and after) or (before.rank, before.value_exact) != (after.rank, after.value_exact)


def _names_money(value: object) -> bool:
    if isinstance(value, Message):
        return _names_money(value.values)
    return any(map(_names_money, value)) if isinstance(value, tuple) else isinstance(value, Money)
