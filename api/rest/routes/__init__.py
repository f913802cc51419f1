"""Every route of the API, by subject."""

from dataclasses import replace

from api.rest.routes import (
    backups,
    clubs,
    days,
    event_feed,
    exports,
    games,
    history,
    imports,
    kas,
    live_results,
    me,
    seasons,
    sheets,
    standings,
)

# The public may see how the race stood at any moment, but not what was corrected on a sheet.
_PUBLIC_PAST = ("get_standings", "export_standings_csv", "export_standings_xlsx", "get_championship")

_BY_SUBJECT = [
    *me.ROUTES,
    *clubs.HOST,
    *clubs.CLUB,
    *backups.ROUTES,
    *event_feed.CLUB,
    *seasons.ROUTES,
    *days.ROUTES,
    *sheets.ROUTES,
    *standings.ROUTES,
    *live_results.ROUTES,
    *history.ROUTES,
    *kas.ROUTES,
    *games.ROUTES,
    *exports.ROUTES,
    *imports.ROUTES,
]

ROUTES = [replace(route, public_past=route.id in _PUBLIC_PAST) for route in _BY_SUBJECT]
