"""Every route of the API, by subject."""

from api.rest.routes import clubs, games, league

ROUTES = [
    *clubs.HOST,
    *clubs.CLUB,
    *league.ROUTES,
    *games.ROUTES,
]
