"""What a merge of two members, or undoing it, does."""

from domain.core.glossary import GameName
from projections.club.views import MemberView
from projections.core.views import View, Warnings
from projections.corrections.differences import SeasonChanges


class SeasonMoved(View, frozen=True):
    """`changes` and `warnings` are as for any correction."""

    season: str
    changes: SeasonChanges
    warnings: Warnings


class GameMoved(View, frozen=True):
    """`balance` is that of the seat which changes hands: Rappen in Kratzen, fiches in Boston."""

    kind: str
    id: str
    balance: int
    name: GameName


class MergeEffect(MemberView, frozen=True, kw_only=True):
    """The member who gets the results, with the seasons and games that change."""

    seasons: list[SeasonMoved]
    games: list[GameMoved]
