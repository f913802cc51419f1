from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from api.server.routing import Scope
from service.season import outbox, sheets
from service.season.passes import table_access

SHEETS = Controller(
    "Boompjes",
    IN_SEASON,
    [
        Route("GET", "/boompjes", "list_boompjes", sheets.list_boompjes, cacheable=True),
        Route("GET", "/boompjes/{boompje}", "get_boompje", sheets.get_boompje),
        Route("GET", "/boompjes/{boompje}/pass", "get_table_pass", sheets.get_table_pass),
        Route("POST", "/boompjes/{boompje}/pass", "renew_table_pass", sheets.renew_table_pass),
        Route("GET", "/results", "list_results", sheets.list_results, cacheable=True),
    ],
)

AT_THE_TABLE = Controller(
    "Boompjes",
    Scope(IN_SEASON.prefix, table_access),
    [
        Route("POST", "/boompjes/{boompje}/deals", "record_deal", sheets.record_deal),
        Route("POST", "/boompjes/{boompje}/penalties", "record_penalty", sheets.record_penalty),
        Route("POST", "/boompjes/{boompje}/lines", "hand_in_lines", outbox.hand_in_lines),
        Route("POST", "/boompjes/{boompje}/totals", "record_totals", sheets.record_totals),
        Route("POST", "/boompjes/{boompje}/finish", "finish_boompje", sheets.finish_boompje),
        Route("POST", "/boompjes/{boompje}/scorekeeper", "hand_on_sheet", sheets.hand_on_sheet),
    ],
)

ROUTES = [*SHEETS, *AT_THE_TABLE]
