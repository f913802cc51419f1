"""Every route of the API, by subject."""

from api.rest.routes import clubs, exports, games, imports, league

ROUTES = [
    *clubs.HOST,
    *clubs.CLUB,
    *league.ROUTES,
    *games.ROUTES,
    *exports.ROUTES,
    *imports.ROUTES,
]
