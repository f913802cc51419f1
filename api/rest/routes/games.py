from functools import wraps
from typing import Any

from api.rest.route import IN_CLUB, Controller, Operation, Route
from api.rest.routes.feed import event_feed_routes
from api.server.routing import Scope
from domain.games.boston.game import BostonCorrection, BostonDealForm
from domain.games.kratzen.forms import KratzenCorrection, KratzenDealForm
from domain.games.running_balance import Kind
from projections.games.boston import BostonLedger, BostonLine
from projections.games.kratzen import KratzenLedger, KratzenLine
from projections.games.lines import GameCorrectionList, GameDifference, GameHistory, GameLines
from service.core.feed_passes import make_game_live_link
from service.games import boston, kratzen, listing, play


def game_routes(game: str, deal: Any, correction: Any, ledger: Any, line: Any) -> list[Route]:
    """What every game has, read and documented with that game's own forms and views."""
    lines, difference, history = GameLines[line], GameDifference[line], GameHistory[line]
    corrections = GameCorrectionList[line]
    return [
        Route("GET", "", f"get_{game}", _typed(play.get_ledger, ledger)),
        Route("PATCH", "", f"change_{game}_date", _typed(play.change_date, ledger)),
        Route("GET", "/lines", f"list_{game}_lines", _typed(play.list_lines, lines)),
        Route("POST", "/deals", f"record_{game}_deal", _typed(play.record_deal, ledger, body=deal)),
        Route("POST", "/corrections", f"correct_{game}", _typed(play.correct, difference, body=correction)),
        Route("POST", "/finish", f"finish_{game}", _typed(play.finish, ledger)),
        Route("POST", "/reopen", f"reopen_{game}", _typed(play.reopen, ledger)),
        Route("POST", "/payments", f"mark_{game}_transfer_paid", _typed(play.mark_paid, ledger)),
        Route("DELETE", "/payments/{payment}", f"withdraw_{game}_payment", _typed(play.withdraw_payment, ledger)),
        Route("GET", "/changes", f"get_{game}_changes", _typed(play.get_changes, difference), heavy=True),
        Route("GET", "/history", f"get_{game}_history", _typed(play.get_history, history)),
        Route("GET", "/corrections", f"list_{game}_corrections", _typed(play.list_corrections, corrections)),
        *event_feed_routes(game, play.list_events, make_game_live_link),
    ]


def _typed(operation: Operation, answer: Any, **parameters: Any) -> Operation:
    @wraps(operation)
    def typed(*args: Any, **kwargs: Any) -> Any:
        return operation(*args, **kwargs)

    typed.__annotations__ = {**operation.__annotations__, **parameters, "return": answer}
    return typed


def totals_routes(kind: Kind) -> list[Route]:
    def of_kind(operation: Operation) -> Operation:
        return wraps(operation)(lambda access, **given: operation(access, kind, **given))

    at = f"/totals/{kind}"
    return [
        Route("GET", at, f"get_{kind}_totals", of_kind(listing.get_totals), heavy=True),
        Route("POST", at + "/payments", f"pay_{kind}_balance", of_kind(listing.pay_balance)),
        Route(
            "DELETE",
            at + "/payments/{payment}",
            f"withdraw_{kind}_balance_payment",
            of_kind(listing.withdraw_balance_payment),
        ),
    ]


KRATZEN_GAMES = Controller(
    "Kratzen",
    IN_CLUB,
    [
        Route("POST", "/kratzen", "start_kratzen", kratzen.start_kratzen),
        Route("GET", "/kratzen", "list_kratzen", kratzen.list_kratzen),
        *totals_routes("kratzen"),
    ],
)

KRATZEN = Controller(
    "Kratzen",
    Scope("/v1/clubs/{club}/kratzen/{game}", kratzen.kratzen_access, has_history=True),
    [
        *game_routes("kratzen", KratzenDealForm, KratzenCorrection, KratzenLedger, KratzenLine),
        Route("POST", "/stakes", "announce_kratzen_stakes", kratzen.announce_kratzen_stakes),
        Route("POST", "/players", "join_kratzen", kratzen.join_kratzen),
        Route("DELETE", "/players/{member}", "leave_kratzen", kratzen.leave_kratzen),
        Route(
            "POST",
            "/table-corrections",
            "mend_kratzen_table",
            _typed(kratzen.mend_kratzen_table, GameDifference[KratzenLine]),
        ),
    ],
)

BOSTON_GAMES = Controller(
    "Boston",
    IN_CLUB,
    [
        Route("POST", "/boston", "start_boston", boston.start_boston),
        Route("GET", "/boston", "list_boston", boston.list_boston),
        *totals_routes("boston"),
    ],
)

BOSTON = Controller(
    "Boston",
    Scope("/v1/clubs/{club}/boston/{game}", boston.boston_access, has_history=True),
    game_routes("boston", BostonDealForm, BostonCorrection, BostonLedger, BostonLine),
)

ROUTES = [*KRATZEN_GAMES, *KRATZEN, *BOSTON_GAMES, *BOSTON]
