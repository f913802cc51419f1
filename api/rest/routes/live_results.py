from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.league import live_results

ROUTES = Controller(
    "Standings and championship",
    IN_SEASON,
    [Route("GET", "/live", "follow_results", live_results.mark_results, live=True)],
)
