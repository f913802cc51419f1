"""Every page, by subject."""

from api.pages import club, host, members, sign_in, tokens

PAGES = [
    *sign_in.pages,
    *host.pages,
    *club.pages,
    *members.pages,
    *tokens.pages,
]
