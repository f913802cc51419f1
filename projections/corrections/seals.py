"""The moment that a seal stands for, and what was corrected after it. Results may be public, so this holds no money."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import groupby

from domain.core.corrections import Corrected
from domain.core.facts import Recorded
from domain.core.glossary import Hash, Position, RecordedAt
from domain.core.messages import Message, Money
from domain.season.evolve import evolve
from domain.season.standings.championship import championship_of
from domain.season.standings.ranking import Reranking, Standing
from domain.season.state import Season, SeasonEvent
from projections.core.changes import Change, MemberChange, change, member_changes
from projections.core.localizer import Localizer
from projections.core.views import View
from projections.corrections.differences import StandingState, standing_states
from projections.corrections.sentences import correction_in_words, sentence_of

MOST_PASSED = 10


class SealView(View, frozen=True):
    """The event of this log that has the seal. `position` is that event's, not the log's last."""

    position: Position
    recorded_at: RecordedAt
    hash: Hash


class LaterCorrection(View, frozen=True):
    """`standings` and `champions` are what it changed at the time when it was made."""

    correction: int
    recorded_at: dt.datetime
    description: str
    undoes: int | None
    standings: list[MemberChange[StandingState]]
    champions: Change[list[int]] | None

    @property
    def to_name(self) -> list[MemberChange[StandingState]]:
        """In a large field a few points pass dozens of others. Then only those whose own value changed are named."""
        own = [one for one in self.standings if not (one.before and one.after and one.before.value == one.after.value)]
        return self.standings if len(self.standings) - len(own) <= MOST_PASSED else own


def later_corrections(
    season: Season, later: Sequence[Recorded[SeasonEvent]], localizer: Localizer, through: dt.date = dt.date.max
) -> Iterator[LaterCorrection]:
    """`later` are the events that follow `season`. Ranks leave out play after `through`, and so does the title."""
    ranking: Reranking | None = None
    for number, group in groupby(later, _correction_number):
        records = list(group)
        before, season = season, evolve(season, records)
        if number is not None:
            ranking = ranking or Reranking(before, through)
            then, now = ranking.of(before), ranking.of(season)
            applied = season.corrections[number]
            words = [one for one in correction_in_words(applied) if not _names_money(one)]
            yield LaterCorrection(
                number,
                records[0].recorded_at,
                localizer.say_all(words or [sentence_of(applied)]),
                applied.event.correction.undoes,
                _moves(then, now, localizer),
                change(_champions(before, then, through), _champions(season, now, through)),
            )


def _correction_number(record: Recorded[SeasonEvent]) -> int | None:
    """One correction can be many events, as a merge is, and only their effect together ever held."""
    return record.data.correction.number if isinstance(record.data, Corrected) else None


def _champions(season: Season, rows: list[Standing], through: dt.date) -> list[int]:
    whole_season = season.finished and all(day <= through for day in season.days_played())
    title = championship_of(season, rows) if whole_season else None
    return title.champions if title and title.status == "decided" else []


def _moves(before: list[Standing], after: list[Standing], localizer: Localizer) -> list[MemberChange[StandingState]]:
    then, now = ({row.member: (row.official_rank, row.value) for row in rows} for rows in (before, after))
    moved = {member for member in then.keys() | now.keys() if then.get(member) != now.get(member)}
    old, new = (standing_states(row for row in rows if row.member in moved) for rows in (before, after))
    return member_changes(old, new, localizer)


def _names_money(value: object) -> bool:
    if isinstance(value, Message):
        return _names_money(value.values)
    return any(map(_names_money, value)) if isinstance(value, tuple) else isinstance(value, Money)
