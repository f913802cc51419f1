"""Every page, by subject."""

from api.pages import club, files, host, kas, members, play, sign_in, tokens

PAGES = [
    *sign_in.pages,
    *host.pages,
    *club.pages,
    *members.pages,
    *tokens.pages,
    *play.pages,
    *files.pages,
    *kas.pages,
]
