"""Starting a game, which two phones at one table may both try."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from domain.club.context import Context
from domain.club.state import Club
from domain.core.facts import Event
from domain.core.messages import say
from domain.games.boston.game import BostonForm
from domain.games.kratzen.forms import KratzenForm
from domain.games.play import GameNamed, give_date
from domain.games.state import Game
from journal.streams import StreamKind
from projections.games.ledgers import game_date, game_name
from service.core.access import Access, ClubAccess
from service.core.rights import Right, needs

G = TypeVar("G", bound=Game[Any])

RECENT_GAMES = 8


def start_game(
    access: Access[Club],
    kind: StreamKind[G],
    form: KratzenForm | BostonForm,
    start: Callable[[Context], Sequence[Event]],
) -> Access[G]:
    def begin(context: Context) -> Sequence[Event]:
        date = form.date or context.today
        for other in access.latest().state.stream_ids(kind.name)[-RECENT_GAMES:]:
            found = access.other_stream(kind, other)
            game, localizer = found.state, found.localizer
            same_day = game_date(game.date, game.started_at, localizer) == date
            if same_day and not game.finished and set(game.seats) == set(form.players):
                called = game_name(game, localizer)
                context.warn("game_under_way", say("These players are in game “{name}” already.", name=called))
        return [
            *start(context),
            *([] if form.name is None or form.name == form.id else [GameNamed(context.name(form.name))]),
            *([] if date == context.today else give_date(context, date)),
        ]

    return access.start_stream(kind, form.id, begin)


@needs(Right.SCORE)
def ids_taken(access: ClubAccess, kind: str) -> list[str]:
    """By the club's games of this kind. In a write, as it was when the caller read the club."""
    seen = access.request.read_at.get(access.stream.address.name)
    return (access if seen is None else access.as_of(min(seen, access.position))).state.stream_ids(kind)
