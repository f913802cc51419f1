from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.league import accounts, money, sheets

ROUTES = Controller(
    "The kas",
    IN_SEASON,
    [
        Route("GET", "/dames", "get_dames", accounts.get_dames),
        Route("GET", "/days/{date}/collection", "get_collection", accounts.get_collection),
        Route("POST", "/boompjes/{boompje}/dames", "note_dames", sheets.note_dames),
        Route("GET", "/members/{member}/statement", "get_statement", accounts.get_statement),
        Route("GET", "/payments", "list_payments", accounts.list_payments),
        Route("POST", "/payments", "record_payment", money.record_payment),
        Route("POST", "/payments/batch", "record_payments", money.record_payments),
        Route("POST", "/refunds", "record_refund", money.record_refund),
        Route("POST", "/waivers", "waive_debt", money.waive_debt),
        Route("GET", "/kas", "get_kas", accounts.get_kas),
        Route("POST", "/kas/opening", "open_kas", money.open_kas),
        Route("POST", "/kas/income", "record_income", money.record_income),
        Route("POST", "/kas/expenses", "record_expense", money.record_expense),
        Route("POST", "/kas/moves", "move_money", money.move_money),
        Route("POST", "/kas/counts", "count_cash", money.count_cash),
        Route("POST", "/kas/carry-over", "carry_over", money.carry_over),
        Route("GET", "/kas/entries/{entry}", "get_entry", accounts.get_entry),
        Route("POST", "/kas/entries/{entry}/reverse", "reverse_entry", money.reverse_entry),
        Route("GET", "/audit", "get_audit", accounts.get_audit),
    ],
)
