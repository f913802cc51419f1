from functools import wraps
from typing import Any

from api.rest.route import Controller, Operation, Route, Scope
from api.rest.routes.clubs import IN_CLUB
from api.rest.routes.event_feed import event_feed_routes
from domain.boston.forms import BostonCorrection, BostonDealForm
from domain.kratzen.forms import KratzenCorrection, KratzenDealForm
from projections.games.boston import BostonLedger, BostonLine
from projections.games.kratzen import KratzenLedger, KratzenLine
from projections.games.lines import GameDifference, GameHistory, GameLines
from service.games import boston, kratzen, play


def game_routes(game: str, deal: Any, correction: Any, ledger: Any, line: Any) -> list[Route]:
    """What every game has, read and documented with that game's own forms and views."""
    lines, difference, history = GameLines[line], GameDifference[line], GameHistory[line]
    return [
        Route("GET", "", _typed(play.get_ledger, ledger), f"get_{game}"),
        Route("GET", "/lines", _typed(play.list_lines, lines), f"list_{game}_lines"),
        Route("POST", "/deals", _typed(play.record_deal, ledger, body=deal), f"record_{game}_deal"),
        Route("POST", "/corrections", _typed(play.correct, difference, body=correction), f"correct_{game}"),
        Route("POST", "/finish", _typed(play.finish, ledger), f"finish_{game}"),
        Route("POST", "/reopen", _typed(play.reopen, ledger), f"reopen_{game}"),
        Route("POST", "/payments", _typed(play.mark_paid, ledger), f"mark_{game}_transfer_paid"),
        Route("DELETE", "/payments/{payment}", _typed(play.withdraw_payment, ledger), f"withdraw_{game}_payment"),
        Route("GET", "/changes", _typed(play.get_changes, difference), f"get_{game}_changes"),
        Route("GET", "/history", _typed(play.get_history, history), f"get_{game}_history"),
        *event_feed_routes(game),
    ]


def _typed(operation: Operation, answer: Any, **parameters: Any) -> Operation:
    @wraps(operation)
    def typed(*args: Any, **kwargs: Any) -> Any:
        return operation(*args, **kwargs)

    typed.__annotations__ = {**operation.__annotations__, **parameters, "return": answer}
    return typed


KRATZEN_GAMES = Controller(
    "Kratzen",
    IN_CLUB,
    [
        Route("POST", "/kratzen", kratzen.start_kratzen),
        Route("GET", "/kratzen", kratzen.list_kratzen),
        Route("GET", "/totals/kratzen", kratzen.get_kratzen_totals),
    ],
)

KRATZEN = Controller(
    "Kratzen",
    Scope("/v1/clubs/{club}/kratzen/{game}", kratzen.kratzen_access, has_history=True),
    [
        *game_routes("kratzen", KratzenDealForm, KratzenCorrection, KratzenLedger, KratzenLine),
        Route("POST", "/stakes", kratzen.announce_kratzen_stakes),
        Route("POST", "/players", kratzen.join_kratzen),
        Route("DELETE", "/players/{member}", kratzen.leave_kratzen),
    ],
)

BOSTON_GAMES = Controller(
    "Boston",
    IN_CLUB,
    [
        Route("POST", "/boston", boston.start_boston),
        Route("GET", "/boston", boston.list_boston),
        Route("GET", "/totals/boston", boston.get_boston_totals),
    ],
)

BOSTON = Controller(
    "Boston",
    Scope("/v1/clubs/{club}/boston/{game}", boston.boston_access, has_history=True),
    game_routes("boston", BostonDealForm, BostonCorrection, BostonLedger, BostonLine),
)

ROUTES = [*KRATZEN_GAMES, *KRATZEN, *BOSTON_GAMES, *BOSTON]
