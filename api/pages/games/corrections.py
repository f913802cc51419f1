"""Correcting a game's ledger. Nothing is stored until before and after have been shown."""

from typing import Literal

from api.pages.fields import Fields
from api.pages.games.game import GameKind, GamePage
from api.pages.page import Reply
from api.pages.routing import Pages
from domain.corrections import Undo
from domain.games.commands import GameCorrection
from domain.games.forms import VoidGameLine
from domain.messages import say
from domain.refusals import NotFound
from projections.games.ledgers import GameLine
from service.games import play
from service.rights import Right


def pages_of(game: GameKind) -> Pages:
    pages = Pages(game.scope)

    @pages.get("/lines/{line}", Right.SCORE)
    def ask_line_correction(page: GamePage, line: int) -> Reply:
        return game.render(page, "correct", line=_in_force(page, line))

    @pages.get("/lines/{line}/before", Right.SCORE)
    def ask_forgotten_deal(page: GamePage, line: int) -> Reply:
        return game.render(page, "insert", line=_in_force(page, line))

    @pages.post("/corrections", Right.SCORE)
    def correct(page: GamePage) -> Reply:
        correction = _read_correction(game, page.form)
        if not page.form.flag("confirmed"):
            return game.render(page, "preview", difference=play.correct(page.preview, correction))
        play.correct(page.access, correction)
        return page.redirect(page.base, say("The ledger is mended."))

    return pages


def _in_force(page: GamePage, line: int) -> GameLine:
    found = next((one for one in play.list_lines(page.access).lines if one.line == line), None)
    if found is None:
        raise NotFound("not_found", "The ledger has no such deal. It may have been struck out.")
    return found


def _read_correction(game: GameKind, form: Fields) -> GameCorrection:
    # Not called "action": in a browser, that field would hide the form's own address.
    mend, reason = form.choice("mend", Literal["replace", "insert", "void", "undo"]), form.text("reason")
    if mend == "undo":
        return Undo(form.integer("correction"), reason=reason)
    line = form.integer("line")
    if mend == "insert":
        return game.insert_line(entry=game.read_deal(form), before=line, reason=reason)
    read_at = form.integer("read_at")
    if mend == "void":
        return VoidGameLine(line=line, read_at=read_at, reason=reason)
    return game.replace_line(line=line, entry=game.read_deal(form), read_at=read_at, reason=reason)
