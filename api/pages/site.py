"""Every page, by subject."""

from api.pages import board, games, kas, play, table
from api.pages.club import cards, home, honours, members, merging, own, sign_in, tokens
from api.pages.hosting import backups, clubs
from api.pages.imports import uploads
from api.pages.season import exports

PAGES = [
    *sign_in.pages,
    *sign_in.handover,
    *clubs.start,
    *clubs.pages,
    *backups.host_pages,
    *backups.club_pages,
    *home.pages,
    *members.pages,
    *merging.pages,
    *tokens.pages,
    *cards.pages,
    *own.in_club,
    *own.in_season,
    *honours.pages,
    *play.pages,
    *exports.pages,
    *games.pages,
    *uploads.pages,
    *kas.pages,
    *table.pages,
    *board.pages,
]
