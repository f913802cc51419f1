"""Every page, by subject."""

from api.pages import games
from api.pages.bank import account, imports, movements
from api.pages.career import years
from api.pages.club import cards, home, honours, leaving, members, merging, own, sign_in, tokens
from api.pages.corrections import correcting, disputes, history, rules
from api.pages.hosting import backups, clubs
from api.pages.imports import uploads
from api.pages.kas import accounts, audit, book, charges, queue
from api.pages.mail import sending
from api.pages.season import attendance, bulletins, calendar, draw, exports, free_play, opening, seals, standings, title
from api.pages.sheets import lines, outbox, passes, printed, sheets

_SUBJECTS = [
    *(clubs, backups),
    *(sign_in, home, members, merging, tokens, cards, own, honours, years, leaving),
    *(opening, free_play, calendar, attendance, draw, standings, bulletins, seals, title, exports),
    *(sheets, lines, passes, outbox, printed),
    *(disputes, history, correcting, rules),
    *(accounts, charges, queue, book, audit),
    *(movements, imports, account),
    *(uploads, sending, games),
]

PAGES = [route for subject in _SUBJECTS for route in subject.pages]
