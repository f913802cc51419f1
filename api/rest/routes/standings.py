from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.season import bulletins, standings, title

ROUTES = Controller(
    "Standings and championship",
    IN_SEASON,
    [
        Route("GET", "/standings", "get_standings", standings.get_standings, cacheable=True),
        Route("GET", "/members/{member}", "get_player", standings.get_player, cacheable=True),
        Route("GET", "/bulletins", "list_bulletins", bulletins.list_bulletins),
        Route("POST", "/bulletins", "publish_bulletin", bulletins.publish_bulletin),
        Route("GET", "/bulletins/{bulletin}", "get_bulletin", bulletins.get_bulletin),
        Route("GET", "/championship", "get_championship", title.get_championship, cacheable=True),
        Route("POST", "/finish", "finish_season", title.finish_season),
        Route("POST", "/reopen", "reopen_season", title.reopen_season),
        Route("POST", "/tiebreaks", "draw_tiebreak", title.draw_tiebreak),
        Route("POST", "/tiebreaks/postpone", "postpone_tiebreak", title.postpone_tiebreak),
        Route("POST", "/tiebreaks/forfeits", "forfeit_tiebreak", title.forfeit_tiebreak),
        Route("DELETE", "/tiebreaks/forfeits/{member}", "withdraw_forfeit", title.withdraw_forfeit),
    ],
)
