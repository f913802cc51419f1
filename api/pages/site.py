"""Every page, by subject."""

from api.pages import board, club, files, games, host, imports, kas, members, play, sign_in, table, tokens

PAGES = [
    *sign_in.pages,
    *host.pages,
    *club.pages,
    *members.pages,
    *tokens.pages,
    *play.pages,
    *files.pages,
    *games.pages,
    *imports.pages,
    *kas.pages,
    *table.pages,
    *board.pages,
]
