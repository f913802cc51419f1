from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.season import standings

ROUTES = Controller(
    "Standings and championship",
    IN_SEASON,
    [Route("GET", "/live", "follow_results", standings.mark_results, live=True)],
)
