"""Every route of the API, by subject."""

from api.rest.routes import clubs, games

ROUTES = [
    *clubs.HOST,
    *clubs.CLUB,
    *games.ROUTES,
]
