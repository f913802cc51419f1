"""Kratzen and Boston, kept on a phone at the table."""

from api.pages.games import boston, corrections, kratzen, lobby, play

pages = [
    *lobby.pages,
    *kratzen.pages,
    *boston.pages,
    *(page for game in (kratzen.GAME, boston.GAME) for page in (*play.pages_of(game), *corrections.pages_of(game))),
]
