"""Every route of the API, by subject."""

from dataclasses import replace

from api.rest.routes import bank, club, corrections, exports, feed, games, imports, kas, mail, season

# The public may see how the race stood at any moment, but not what was corrected on a sheet.
_PUBLIC_PAST = ("get_standings", "export_standings_csv", "export_standings_xlsx", "get_championship")

_BY_SUBJECT = [
    *club.ROUTES,
    *feed.CLUB_FEED,
    *season.ROUTES,
    *corrections.ROUTES,
    *kas.ROUTES,
    *bank.ROUTES,
    *mail.ROUTES,
    *games.ROUTES,
    *exports.ROUTES,
    *imports.ROUTES,
]

ROUTES = [replace(route, public_past=route.id in _PUBLIC_PAST) for route in _BY_SUBJECT]
