from api.imports import operations
from api.rest.route import IN_CLUB, IN_SEASON, Controller, Route
from service.imports import list_imports

ROUTES = [
    *Controller("Imports", IN_CLUB, [Route("POST", "/imports/members", "import_members", operations.import_members)]),
    *Controller(
        "Imports",
        IN_SEASON,
        [
            Route("POST", "/imports/sheets", "import_sheets", operations.import_sheets),
            Route("GET", "/imports", "list_imports", list_imports),
        ],
    ),
]
