from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_CLUB, IN_SEASON
from api.spreadsheets import imports
from service.imports import list_imports

ROUTES = [
    *Controller("Imports", IN_CLUB, [Route("POST", "/imports/members", "import_members", imports.import_members)]),
    *Controller(
        "Imports",
        IN_SEASON,
        [
            Route("POST", "/imports/sheets", "import_sheets", imports.import_sheets),
            Route("GET", "/imports", "list_imports", list_imports),
        ],
    ),
]
