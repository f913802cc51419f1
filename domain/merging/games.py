"""A merge of two members, in a game. At most one of them sat in it, so a whole seat changes its number."""

from typing import Any

from domain.core.facts import Event, MemberNumber
from domain.core.messages import Message, Who
from domain.core.refusals import Conflict
from domain.games.state import Game, GameEvent
from domain.merging.club import MergeChange, MergeUndone, merged_in_words, unmerged_in_words


class SeatUnmerged(GameEvent, frozen=True):
    merge: int
    member: MemberNumber
    into: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.merges.remove(self.merge)
        game.renumber(self.into, self.member)

    def in_words(self) -> Message:
        return unmerged_in_words(self.member, self.into)


class SeatMerged(GameEvent, frozen=True):
    """The club merged two members. From here on, all that the game has of `member` is of `into`."""

    merge: int
    member: MemberNumber
    into: MemberNumber

    def apply(self, game: Game[Any], position: int) -> None:
        game.merges.add(self.merge)
        game.renumber(self.member, self.into)

    def in_words(self) -> Message:
        return merged_in_words(self.member, self.into)


def follow_merge(game: Game[Any], change: MergeChange) -> list[Event]:
    if isinstance(change, MergeUndone):
        return [SeatUnmerged(change.merge, change.member, change.into)] if change.merge in game.merges else []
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
    return [SeatMerged(change.merge, change.member, change.into)]
