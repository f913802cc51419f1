from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_CLUB
from service import honours
from service.season import seasons

ROUTES = Controller(
    "Seasons and play days",
    IN_CLUB,
    [
        Route("POST", "/seasons", "create_season", seasons.create_season),
        Route("GET", "/seasons", "list_seasons", seasons.list_seasons),
        Route("GET", "/honours", "get_honours", honours.get_honours, heavy=True),
    ],
)
