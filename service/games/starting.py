"""Starting a game, which two phones at one table may both try."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import say
from domain.games.play import GameNamed
from domain.games.state import Game
from journal.streams import StreamKind
from projections.games.ledgers import game_name
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs

G = TypeVar("G", bound=Game[Any])

RECENT_GAMES = 8


def start_game(
    access: Access[Club],
    kind: StreamKind[G],
    slug: str,
    players: Sequence[int],
    start: Callable[[Context], Sequence[Event]],
    name: str | None = None,
) -> Access[G]:
    def begin(context: Context) -> Sequence[Event]:
        for other in access.latest().state.stream_ids(kind.name)[-RECENT_GAMES:]:
            game = access.other_stream(kind, other)
            today = game.stream.record(1).recorded_at.astimezone(context.now.tzinfo).date() == context.today
            if today and not game.state.finished and set(game.state.seats) == set(players):
                called = game_name(game.state, game.localizer)
                context.warn("game_under_way", say("These players are in game “{name}” already.", name=called))
        return [*start(context), *([] if name is None or name == slug else [GameNamed(context.name(name))])]

    return access.start_stream(kind, slug, begin)


@needs(Right.SCORE)
def ids_taken(access: ClubAccess, kind: str) -> list[str]:
    """By the club's games of this kind. In a write, as it was when the caller read the club."""
    seen = access.request.read_at.get(access.stream.address.name)
    return (access if seen is None else access.as_of(min(seen, access.position))).state.stream_ids(kind)
