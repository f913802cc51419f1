"""Every page, by subject."""

from api.pages import (
    board,
    club,
    files,
    games,
    host,
    imports,
    kas,
    members,
    past_champions,
    play,
    sign_in,
    table,
    tokens,
)

PAGES = [
    *sign_in.pages,
    *sign_in.handover,
    *host.pages,
    *club.pages,
    *members.pages,
    *tokens.pages,
    *past_champions.pages,
    *play.pages,
    *files.pages,
    *games.pages,
    *imports.pages,
    *kas.pages,
    *table.pages,
    *board.pages,
]
