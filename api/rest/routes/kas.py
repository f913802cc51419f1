from api.rest.route import IN_SEASON, Controller, Route
from service.bank import transfers
from service.kas import accounts, recording
from service.season import sheets

ROUTES = Controller(
    "The kas",
    IN_SEASON,
    [
        Route("GET", "/dames", "get_dames", accounts.get_dames),
        Route("GET", "/days/{date}/collection", "get_collection", accounts.get_collection),
        Route("POST", "/boompjes/{boompje}/dames", "note_dames", sheets.note_dames),
        Route("GET", "/members/{member}/statement", "get_statement", accounts.get_statement),
        Route("GET", "/members/{member}/transfer", "get_transfer", transfers.get_transfer),
        Route(
            "GET", "/members/{member}/transfer.svg", "get_transfer_code", transfers.get_transfer_code, "image/svg+xml"
        ),
        Route("GET", "/reminders", "list_reminders", transfers.list_reminders),
        Route("GET", "/charges", "list_charges", accounts.list_charges),
        Route("POST", "/charges", "charge_members", recording.charge_members),
        Route("POST", "/charges/{entry}/reverse", "reverse_charge", recording.reverse_charge),
        Route("GET", "/payments", "list_payments", accounts.list_payments),
        Route("POST", "/payments", "record_payment", recording.record_payment),
        Route("POST", "/payments/batch", "record_payments", recording.record_payments),
        Route("POST", "/refunds", "record_refund", recording.record_refund),
        Route("POST", "/waivers", "waive_debt", recording.waive_debt),
        Route("GET", "/kas", "get_kas", accounts.get_kas),
        Route("POST", "/kas/opening", "open_kas", recording.open_kas),
        Route("POST", "/kas/income", "record_income", recording.record_income),
        Route("POST", "/kas/expenses", "record_expense", recording.record_expense),
        Route("POST", "/kas/moves", "move_money", recording.move_money),
        Route("POST", "/kas/counts", "count_cash", recording.count_cash),
        Route("GET", "/kas/entries/{entry}", "get_entry", accounts.get_entry),
        Route("POST", "/kas/entries/{entry}/reverse", "reverse_entry", recording.reverse_entry),
        Route("GET", "/audit", "get_audit", accounts.get_audit, heavy=True),
        Route("POST", "/audit/sign-offs", "sign_off", recording.sign_off),
        Route("GET", "/yearly-account", "get_yearly_account", accounts.get_yearly_account),
    ],
)
