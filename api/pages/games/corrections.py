"""Correcting a game's ledger. Nothing is stored until before and after have been shown."""

from collections.abc import Callable
from typing import Literal, TypeVar

from api.pages.core.fields import Fields
from api.pages.core.page import Page, Reply
from api.pages.core.routing import Pages
from api.pages.games.game import GameKind, GamePage
from domain.core.corrections import Undo
from domain.core.messages import say
from domain.core.refusals import NotFound
from domain.games.play import GameCorrection, VoidGameLine
from projections.games.ledgers import GameLine
from projections.games.lines import GameDifference
from service.core.rights import Right
from service.games import play

A = TypeVar("A", bound=play.GameAccess)


def pages_of(game: GameKind) -> Pages:
    pages = Pages(game.scope)

    @pages.get("/lines/{line}", Right.SCORE)
    def ask_line_correction(page: GamePage, line: int) -> Reply:
        return _show_line(game, page, "correct", line)

    @pages.get("/lines/{line}/before", Right.SCORE)
    def ask_forgotten_deal(page: GamePage, line: int) -> Reply:
        return _show_line(game, page, "insert", line)

    @pages.post("/corrections", Right.SCORE)
    def correct(page: GamePage) -> Reply:
        correction = _read_correction(game, page.form)
        return preview_or_store(game, page, lambda access: play.correct(access, correction))

    return pages


def preview_or_store(game: GameKind, page: Page[A], correct: Callable[[A], GameDifference[GameLine]]) -> Reply:
    if not page.form.flag("confirmed"):
        return game.render(page, "preview", difference=correct(page.preview))
    correct(page.access)
    # Not to the settling up, where a notice would move the buttons when it goes.
    return page.redirect(
        page.base + ("/lines" if play.get_game_facts(page.access).finished else ""), say("The ledger is mended.")
    )


def _show_line(game: GameKind, page: GamePage, template: str, number: int) -> Reply:
    if number not in play.get_game_facts(page.access).lines:
        raise NotFound("not_found", "The ledger has no such deal. It may have been struck out.")
    line = next((one for one in play.list_lines(page.access).lines if one.line == number), None)
    # The Back button leads here after a deal is struck out, which is no error.
    return game.render(page, template, line=line) if line else game.render(page, "struck")


def _read_correction(game: GameKind, form: Fields) -> GameCorrection:
    # Not called "action": in a browser, that field would hide the form's own address.
    mend, reason = form.choice("mend", Literal["replace", "insert", "void", "undo"]), form.text("reason")
    if mend == "undo":
        return Undo(form.integer("correction"), reason=reason)
    line = form.integer("line")
    if mend == "insert":
        return game.insert_line(entry=game.read_deal(form), before=line, reason=reason)
    if mend == "void":
        return VoidGameLine(line=line, reason=reason)
    return game.replace_line(line=line, entry=game.read_deal(form), reason=reason)
