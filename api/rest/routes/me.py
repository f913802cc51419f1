from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from api.server.routing import Scope
from service.club import overview, tokens
from service.core import access

ROUTES = [
    *Controller(
        "Clubs", Scope("/v1/me", access.host_access), [Route("GET", "", "get_me", tokens.get_me, any_role=True)]
    ),
    *Controller(
        "Seasons and play days",
        Scope(IN_SEASON.prefix, IN_SEASON.enter),
        [Route("GET", "/members/{member}/overview", "get_member_overview", overview.get_overview)],
    ),
]
