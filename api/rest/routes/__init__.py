"""Every route of the API, by subject."""

from dataclasses import replace

from api.rest.routes import corrections, exports, feed, games, imports, kas, season
from api.rest.routes.club import BACKUPS, CLUB, HOST, ME
from api.rest.routes.season import CALENDAR, LIVE_RESULTS, SEASONS, STANDINGS

# The public may see how the race stood at any moment, but not what was corrected on a sheet.
_PUBLIC_PAST = ("get_standings", "export_standings_csv", "export_standings_xlsx", "get_championship")

_BY_SUBJECT = [
    *ME,
    *HOST,
    *CLUB,
    *BACKUPS,
    *feed.CLUB_FEED,
    *SEASONS,
    *CALENDAR,
    *season._ALL_SHEETS,
    *STANDINGS,
    *LIVE_RESULTS,
    *corrections.ROUTES,
    *kas.ROUTES,
    *games.ROUTES,
    *exports.ROUTES,
    *imports.ROUTES,
]

ROUTES = [replace(route, public_past=route.id in _PUBLIC_PAST) for route in _BY_SUBJECT]
