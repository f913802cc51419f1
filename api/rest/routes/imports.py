from api.rest.route import Controller, Route
from api.rest.routes.clubs import IN_CLUB
from api.rest.routes.league import IN_SEASON
from api.spreadsheets import imports

ROUTES = [
    *Controller("Imports", IN_CLUB, [Route("POST", "/imports/members", imports.import_members)]),
    *Controller("Imports", IN_SEASON, [Route("POST", "/imports/sheets", imports.import_sheets)]),
]
