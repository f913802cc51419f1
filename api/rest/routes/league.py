from api.rest.route import Controller, Route, Scope
from api.rest.routes.clubs import IN_CLUB
from api.rest.routes.event_feed import event_feed_routes
from service.league import accounts, calendar, corrections, days, money, seasons, sheets, standings, title

IN_SEASON = Scope("/v1/clubs/{club}/seasons/{season}", seasons.season_access, has_history=True)

SEASONS = Controller(
    "Seasons and play days",
    IN_CLUB,
    [
        Route("POST", "/seasons", seasons.create_season),
        Route("GET", "/seasons", seasons.list_seasons),
        Route("GET", "/honours", seasons.get_honours),
    ],
)

DAYS = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("GET", "", seasons.get_season),
        Route("GET", "/calendar.ics", calendar.get_calendar, media_type=calendar.MEDIA_TYPE),
        Route("GET", "/calendar-link", calendar.get_calendar_link),
        Route("POST", "/days", days.add_day),
        Route("GET", "/days/{date}", days.get_day),
        Route("PATCH", "/days/{date}", days.move_day),
        Route("DELETE", "/days/{date}", days.cancel_day),
        Route("PUT", "/days/{date}/attendance/{member}", days.sign_in),
        Route("DELETE", "/days/{date}/attendance/{member}", days.sign_out),
        Route("POST", "/days/{date}/rounds", days.draw_round),
        Route("GET", "/days/{date}/rounds/{round}", days.get_round),
        Route("POST", "/days/{date}/rounds/{round}/redraw", days.redraw_round),
        Route("POST", "/days/{date}/rounds/{round}/swaps", days.swap_players),
        Route("POST", "/days/{date}/rounds/{round}/tables", days.add_table),
        Route("POST", "/days/{date}/close", days.close_day),
        Route("POST", "/days/{date}/reopen", days.reopen_day),
    ],
)

SHEETS = Controller(
    "Boompjes",
    IN_SEASON,
    [
        Route("GET", "/boompjes", sheets.list_boompjes),
        Route("GET", "/boompjes/{boompje}", sheets.get_boompje),
        Route("POST", "/boompjes/{boompje}/deals", sheets.record_deal),
        Route("POST", "/boompjes/{boompje}/penalties", sheets.record_penalty),
        Route("POST", "/boompjes/{boompje}/totals", sheets.record_totals),
        Route("POST", "/boompjes/{boompje}/finish", sheets.finish_boompje),
        Route("POST", "/boompjes/{boompje}/scorekeeper", sheets.hand_on_sheet),
        Route("GET", "/boompjes/{boompje}/pass", sheets.get_table_pass),
        Route("GET", "/results", sheets.list_results),
    ],
)

STANDINGS = Controller(
    "Standings and championship",
    IN_SEASON,
    [
        Route("GET", "/standings", standings.get_standings),
        Route("GET", "/members/{member}", standings.get_player),
        Route("GET", "/bulletins", standings.list_bulletins),
        Route("POST", "/bulletins", standings.publish_bulletin),
        Route("GET", "/bulletins/{bulletin}", standings.get_bulletin),
        Route("GET", "/championship", title.get_championship),
        Route("POST", "/finish", title.finish_season),
        Route("POST", "/reopen", title.reopen_season),
        Route("POST", "/tiebreaks", title.draw_tiebreak),
        Route("POST", "/tiebreaks/postpone", title.postpone_tiebreak),
        Route("POST", "/tiebreaks/forfeits", title.forfeit_tiebreak),
        Route("DELETE", "/tiebreaks/forfeits/{member}", title.withdraw_forfeit),
    ],
)

HISTORY = Controller(
    "History and corrections",
    IN_SEASON,
    [
        *event_feed_routes("season", corrections.list_events),
        Route("GET", "/boompjes/{boompje}/history", corrections.get_boompje_history),
        Route("GET", "/changes", corrections.get_season_changes),
        Route("POST", "/corrections", corrections.correct_season),
        Route("GET", "/disputes", corrections.list_disputes),
        Route("POST", "/disputes", corrections.raise_dispute),
        Route("GET", "/disputes/{dispute}", corrections.get_dispute),
        Route("POST", "/disputes/{dispute}/uphold", corrections.uphold_dispute),
        Route("POST", "/disputes/{dispute}/reject", corrections.reject_dispute),
    ],
)

KAS = Controller(
    "The kas",
    IN_SEASON,
    [
        Route("GET", "/dames", accounts.get_dames),
        Route("GET", "/days/{date}/collection", accounts.get_collection),
        Route("POST", "/boompjes/{boompje}/dames", sheets.note_dames),
        Route("GET", "/members/{member}/statement", accounts.get_statement),
        Route("GET", "/payments", accounts.list_payments),
        Route("POST", "/payments", money.record_payment),
        Route("POST", "/payments/batch", money.record_payments),
        Route("POST", "/refunds", money.record_refund),
        Route("POST", "/waivers", money.waive_debt),
        Route("GET", "/kas", accounts.get_kas),
        Route("POST", "/kas/opening", money.open_kas),
        Route("POST", "/kas/income", money.record_income),
        Route("POST", "/kas/expenses", money.record_expense),
        Route("POST", "/kas/moves", money.move_money),
        Route("POST", "/kas/counts", money.count_cash),
        Route("POST", "/kas/carry-over", money.carry_over),
        Route("GET", "/kas/entries/{entry}", accounts.get_entry),
        Route("POST", "/kas/entries/{entry}/reverse", money.reverse_entry),
        Route("GET", "/audit", accounts.get_audit),
    ],
)

ROUTES = [*SEASONS, *DAYS, *SHEETS, *STANDINGS, *HISTORY, *KAS]
