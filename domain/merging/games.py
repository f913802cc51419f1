"""A merge of two members, in a game. At most one of them sat in it, so a whole seat changes its number."""

from typing import Any

from domain.core.facts import Event
from domain.core.messages import Who
from domain.core.refusals import Conflict
from domain.games import events as e
from domain.games.state import Game
from domain.merging.club import MergeChange, MergeUndone


def follow_merge(game: Game[Any], change: MergeChange) -> list[Event]:
    if isinstance(change, MergeUndone):
        return [e.SeatUnmerged(change.merge, change.member, change.into)] if change.merge in game.merges else []
    players = game.everyone()
    if change.member not in players:
        return []
    if change.into in players:
        raise Conflict(
            "sat_together",
            "{member} and {other} both played in the game “{game}”, so they are two people.",
            field="into",
            member=Who(change.member),
            other=Who(change.into),
            game=game.id,
        )
    return [e.SeatMerged(change.merge, change.member, change.into)]
