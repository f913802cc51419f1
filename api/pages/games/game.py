from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from api.pages.core.fields import Fields
from api.pages.core.page import Page, Reply
from api.server.routing import Scope
from domain.games.play import GameDealForm, InsertGameLine, ReplaceGameLine
from service.games import play

GamePage = Page[play.GameAccess]


@dataclass(frozen=True)
class GameKind:
    """What sets one game's pages apart. The fields of its deal are in `templates/games/{name}.html`."""

    name: str
    enter: Callable[..., play.GameAccess]
    read_deal: Callable[[Fields], GameDealForm]
    replace_line: type[ReplaceGameLine[Any]]
    insert_line: type[InsertGameLine[Any]]

    @property
    def scope(self) -> Scope:
        return Scope(f"/clubs/{{club}}/games/{self.name}/{{game}}", self.enter)

    def render(self, page: GamePage, template: str, **values: object) -> Reply:
        return page.render(f"games/{template}.html", kind=self.name, ledger=play.get_ledger(page.access), **values)
