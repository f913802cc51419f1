"""The routes of a season, a table for each subject."""

from api.languages import in_club_language
from api.rest.route import IN_CLUB, IN_SEASON, Controller, Route
from api.server.routing import Scope
from service import career, honours
from service.core.downloads import Download
from service.core.rights import serves
from service.season import (
    attendance,
    bulletins,
    calendar,
    draw,
    free_play,
    movement,
    outbox,
    seasons,
    sheets,
    standings,
    title,
)
from service.season.passes import table_access

SEASONS = Controller(
    "Seasons and play days",
    IN_CLUB,
    [
        Route("POST", "/seasons", "create_season", seasons.create_season),
        Route("GET", "/seasons", "list_seasons", seasons.list_seasons),
        Route("POST", "/play", "play", free_play.play),
        Route("GET", "/honours", "get_honours", honours.get_honours, heavy=True),
        Route("GET", "/members/{member}/career", "get_career", career.get_career, heavy=True),
        Route("GET", "/records", "get_records", career.get_records, heavy=True),
    ],
)


@serves(calendar.get_calendar)
def get_calendar(access: seasons.SeasonAccess) -> Download:
    """Download the play days as iCalendar, with the side events that go with them, in the club's language."""
    return calendar.get_calendar(in_club_language(access))


CALENDAR = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("GET", "", "get_season", seasons.get_season),
        Route("PATCH", "", "change_season", seasons.change_season),
        Route("GET", "/calendar.ics", "get_calendar", get_calendar, media_type=calendar.MEDIA_TYPE),
        Route("GET", "/calendar-link", "get_calendar_link", calendar.get_calendar_link),
        Route("POST", "/days", "add_day", calendar.add_day),
        Route("GET", "/days/{date}", "get_day", calendar.get_day),
        Route("PATCH", "/days/{date}", "move_day", calendar.move_day),
        Route("DELETE", "/days/{date}", "cancel_day", calendar.cancel_day),
        Route("POST", "/days/{date}/cancel", "call_off_day", calendar.call_off_day),
        Route("POST", "/days/{date}/close", "close_day", calendar.close_day),
        Route("POST", "/days/{date}/reopen", "reopen_day", calendar.reopen_day),
    ],
)

ATTENDANCE = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("PUT", "/days/{date}/attendance/{member}", "sign_in", attendance.sign_in),
        Route("DELETE", "/days/{date}/attendance/{member}", "sign_out", attendance.sign_out),
    ],
)

DRAW = Controller(
    "Seasons and play days",
    IN_SEASON,
    [
        Route("PUT", "/fixed-tables/{member}", "fix_table", draw.fix_table),
        Route("DELETE", "/fixed-tables/{member}", "free_table", draw.free_table),
        Route("POST", "/days/{date}/rounds", "draw_round", draw.draw_round),
        Route("GET", "/days/{date}/rounds/{round}", "get_round", draw.get_round),
        Route("DELETE", "/days/{date}/rounds/{round}", "withdraw_round", draw.withdraw_round),
        Route("POST", "/days/{date}/rounds/{round}/redraw", "redraw_round", draw.redraw_round),
        Route("POST", "/days/{date}/rounds/{round}/swaps", "swap_players", draw.swap_players),
        Route("POST", "/days/{date}/rounds/{round}/tables", "add_table", draw.add_table),
    ],
)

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

STANDINGS = Controller(
    "Standings and championship",
    IN_SEASON,
    [
        Route("GET", "/standings", "get_standings", standings.get_standings, cacheable=True),
        Route("GET", "/members/{member}", "get_player", standings.get_player, cacheable=True),
        Route(
            "GET", "/members/{member}/movement", "get_rank_movement", movement.get_movement, heavy=True, cacheable=True
        ),
        Route("GET", "/live", "follow_results", standings.mark_results, live=True),
    ],
)

BULLETINS = Controller(
    "Standings and championship",
    IN_SEASON,
    [
        Route("GET", "/bulletins", "list_bulletins", bulletins.list_bulletins),
        Route("POST", "/bulletins", "publish_bulletin", bulletins.publish_bulletin),
        Route("GET", "/bulletins/{bulletin}", "get_bulletin", bulletins.get_bulletin),
    ],
)

TITLE = Controller(
    "Standings and championship",
    IN_SEASON,
    [
        Route("GET", "/championship", "get_championship", title.get_championship, cacheable=True),
        Route("POST", "/finish", "finish_season", title.finish_season),
        Route("POST", "/reopen", "reopen_season", title.reopen_season),
        Route("POST", "/tiebreaks", "draw_tiebreak", title.draw_tiebreak),
        Route("POST", "/tiebreaks/postpone", "postpone_tiebreak", title.postpone_tiebreak),
        Route("POST", "/tiebreaks/forfeits", "forfeit_tiebreak", title.forfeit_tiebreak),
        Route("DELETE", "/tiebreaks/forfeits/{member}", "withdraw_forfeit", title.withdraw_forfeit),
    ],
)

ROUTES = [*SEASONS, *CALENDAR, *ATTENDANCE, *DRAW, *SHEETS, *AT_THE_TABLE, *STANDINGS, *BULLETINS, *TITLE]
