from api.languages import in_club_language
from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.core.downloads import Download
from service.core.rights import serves
from service.league import calendar, days
from service.season import seasons


@serves(calendar.get_calendar)
def get_calendar(access: seasons.SeasonAccess) -> Download:
    """Download the play days as iCalendar, in the club's language."""
    return calendar.get_calendar(in_club_language(access))


ROUTES = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("GET", "", "get_season", seasons.get_season),
        Route("GET", "/calendar.ics", "get_calendar", get_calendar, media_type=calendar.MEDIA_TYPE),
        Route("GET", "/calendar-link", "get_calendar_link", calendar.get_calendar_link),
        Route("PUT", "/fixed-tables/{member}", "fix_table", days.fix_table),
        Route("DELETE", "/fixed-tables/{member}", "free_table", days.free_table),
        Route("POST", "/days", "add_day", days.add_day),
        Route("GET", "/days/{date}", "get_day", days.get_day),
        Route("PATCH", "/days/{date}", "move_day", days.move_day),
        Route("DELETE", "/days/{date}", "cancel_day", days.cancel_day),
        Route("POST", "/days/{date}/cancel", "call_off_day", days.call_off_day),
        Route("PUT", "/days/{date}/attendance/{member}", "sign_in", days.sign_in),
        Route("DELETE", "/days/{date}/attendance/{member}", "sign_out", days.sign_out),
        Route("POST", "/days/{date}/rounds", "draw_round", days.draw_round),
        Route("GET", "/days/{date}/rounds/{round}", "get_round", days.get_round),
        Route("DELETE", "/days/{date}/rounds/{round}", "withdraw_round", days.withdraw_round),
        Route("POST", "/days/{date}/rounds/{round}/redraw", "redraw_round", days.redraw_round),
        Route("POST", "/days/{date}/rounds/{round}/swaps", "swap_players", days.swap_players),
        Route("POST", "/days/{date}/rounds/{round}/tables", "add_table", days.add_table),
        Route("POST", "/days/{date}/close", "close_day", days.close_day),
        Route("POST", "/days/{date}/reopen", "reopen_day", days.reopen_day),
    ],
)
