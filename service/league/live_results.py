"""Whether a season's results have changed, without saying how."""

from collections.abc import Callable
from typing import Any

from domain.club.erasing import MemberErased
from domain.club.members import MemberRenamed
from domain.club.settings import ClubChanged
from domain.league.events.money import MoneyEvent
from journal.streams import Stream
from service.core.rights import Right, needs
from service.season.seasons import SeasonAccess


@needs(Right.RESULTS)
def mark_results(access: SeasonAccess) -> str:
    """Hear when the results change.

    Each message is the word `changed`, and one comes at the start. Read the results again when you get it.
    """
    # Not the position: that would tell the public when someone pays, or when the board issues a token.
    played = _last_hash(access.stream, lambda event: not isinstance(event, MoneyEvent))
    named = _last_hash(access.club, lambda event: isinstance(event, ClubChanged | MemberRenamed | MemberErased))
    return played + named


def _last_hash(stream: Stream[Any], counts: Callable[[object], bool]) -> str:
    records = map(stream.record, range(stream.position, 0, -1))
    return next((record.hash for record in records if counts(record.data)), "")
