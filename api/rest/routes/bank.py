from api.imports.operations import import_bank
from api.rest.route import IN_CLUB, IN_SEASON, Controller, Route
from service.bank import movements, transfers

_SEASON = Controller(
    "The bank",
    IN_SEASON,
    [
        Route("POST", "/imports/bank", "import_bank", import_bank),
        Route("DELETE", "/imports/bank/{import}", "undo_bank_import", movements.undo_bank_import),
        Route("GET", "/bank", "get_bank", movements.get_bank),
        Route("POST", "/bank/balances", "note_bank_balance", movements.note_bank_balance),
        Route("DELETE", "/bank/balances/{date}", "withdraw_bank_balance", movements.withdraw_bank_balance),
        Route("GET", "/bank/movements/{movement}", "get_movement", movements.get_movement),
        Route("POST", "/bank/movements/{movement}/book", "book_movement", movements.book_movement),
        Route("POST", "/bank/movements/{movement}/match", "match_movement", movements.match_movement),
        Route("POST", "/bank/movements/{movement}/set-aside", "set_movement_aside", movements.set_movement_aside),
        Route("POST", "/bank/movements/{movement}/reopen", "reopen_movement", movements.reopen_movement),
    ],
)

_CLUB = Controller(
    "The bank",
    IN_CLUB,
    [
        Route("GET", "/bank-account", "get_bank_account", transfers.get_bank_account),
        Route("PUT", "/bank-account", "change_bank_account", transfers.change_bank_account),
    ],
)

ROUTES = [*_SEASON, *_CLUB]
