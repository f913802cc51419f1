"""Kratzen and Boston, kept on a phone at the table."""

from api.pages.games import boston, corrections, kratzen, lobby, play, running_balance

pages = [
    *lobby.pages,
    *running_balance.pages_of("kratzen"),
    *running_balance.pages_of("boston"),
    *kratzen.pages,
    *boston.pages,
    *(page for game in (kratzen.GAME, boston.GAME) for page in (*play.pages_of(game), *corrections.pages_of(game))),
]
