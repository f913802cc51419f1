"""The stored name of every event, by kind of stream. A topic, once released, is read for good."""

from typing import Any

from domain.club.state import Club
from journal.streams import StreamAddress, StreamKind
from service.topics.club import club_address, stream_address
from service.topics.games import BOSTON, KRATZEN
from service.topics.season import SEASON

CLUB_STREAM_KINDS: dict[str, StreamKind[Any]] = {kind.name: kind for kind in (SEASON, KRATZEN, BOSTON)}
"""The kinds of stream that a club can open, by the name that their addresses use."""


def addresses_of(club: Club) -> list[StreamAddress[Any]]:
    """Its own, and then those of its seasons and games."""
    known = (one for one in club.streams if one.kind in CLUB_STREAM_KINDS)
    return [club_address(club.id), *(stream_address(CLUB_STREAM_KINDS[one.kind], club.id, one.id) for one in known)]
