"""Every page, by subject."""

from api.pages import (
    board,
    cards,
    club,
    files,
    games,
    host,
    imports,
    kas,
    members,
    own,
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
    *cards.pages,
    *own.in_club,
    *own.in_season,
    *past_champions.pages,
    *play.pages,
    *files.pages,
    *games.pages,
    *imports.pages,
    *kas.pages,
    *table.pages,
    *board.pages,
]
