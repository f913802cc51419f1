from api.languages import in_club_language
from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_SEASON
from service.core.downloads import Download
from service.core.rights import serves
from service.season import attendance, calendar, draw, seasons
from service.season.calendar import MEDIA_TYPE


@serves(calendar.get_calendar)
def get_calendar(access: seasons.SeasonAccess) -> Download:
    """Download the play days as iCalendar, in the club's language."""
    return calendar.get_calendar(in_club_language(access))


ROUTES = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("GET", "", "get_season", seasons.get_season),
        Route("GET", "/calendar.ics", "get_calendar", get_calendar, media_type=MEDIA_TYPE),
        Route("GET", "/calendar-link", "get_calendar_link", calendar.get_calendar_link),
        Route("PUT", "/fixed-tables/{member}", "fix_table", draw.fix_table),
        Route("DELETE", "/fixed-tables/{member}", "free_table", draw.free_table),
        Route("POST", "/days", "add_day", calendar.add_day),
        Route("GET", "/days/{date}", "get_day", calendar.get_day),
        Route("PATCH", "/days/{date}", "move_day", calendar.move_day),
        Route("DELETE", "/days/{date}", "cancel_day", calendar.cancel_day),
        Route("POST", "/days/{date}/cancel", "call_off_day", calendar.call_off_day),
        Route("PUT", "/days/{date}/attendance/{member}", "sign_in", attendance.sign_in),
        Route("DELETE", "/days/{date}/attendance/{member}", "sign_out", attendance.sign_out),
        Route("POST", "/days/{date}/rounds", "draw_round", draw.draw_round),
        Route("GET", "/days/{date}/rounds/{round}", "get_round", draw.get_round),
        Route("DELETE", "/days/{date}/rounds/{round}", "withdraw_round", draw.withdraw_round),
        Route("POST", "/days/{date}/rounds/{round}/redraw", "redraw_round", draw.redraw_round),
        Route("POST", "/days/{date}/rounds/{round}/swaps", "swap_players", draw.swap_players),
        Route("POST", "/days/{date}/rounds/{round}/tables", "add_table", draw.add_table),
        Route("POST", "/days/{date}/close", "close_day", calendar.close_day),
        Route("POST", "/days/{date}/reopen", "reopen_day", calendar.reopen_day),
    ],
)
