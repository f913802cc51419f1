"""Every route of the API, by subject."""

from api.rest.routes import clubs

ROUTES = [
    *clubs.HOST,
    *clubs.CLUB,
]
