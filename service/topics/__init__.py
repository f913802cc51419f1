"""The stored name of every event, by kind of stream. A topic, once released, is read for good."""

from typing import Any

from journal.streams import StreamKind
from service.topics.games import BOSTON, KRATZEN
from service.topics.season import SEASON

CLUB_STREAM_KINDS: dict[str, StreamKind[Any]] = {kind.name: kind for kind in (SEASON, KRATZEN, BOSTON)}
"""The kinds of stream that a club can open, by the name that their addresses use."""
