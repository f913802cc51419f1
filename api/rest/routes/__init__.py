"""Every route of the API, by subject."""

from api.rest.routes import clubs, days, exports, games, history, imports, kas, seasons, sheets, standings

ROUTES = [
    *clubs.HOST,
    *clubs.CLUB,
    *seasons.ROUTES,
    *days.ROUTES,
    *sheets.ROUTES,
    *standings.ROUTES,
    *history.ROUTES,
    *kas.ROUTES,
    *games.ROUTES,
    *exports.ROUTES,
    *imports.ROUTES,
]
