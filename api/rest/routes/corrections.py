from api.pages.season.bulletin_files import HTML, TEXT, bulletin_as_html, bulletin_as_text
from api.rest.route import IN_SEASON, Controller, Route
from api.rest.routes.feed import event_feed_routes
from service.core.feed_passes import make_season_live_link
from service.corrections import correcting, disputes
from service.season import seals

ROUTES = Controller(
    "History and corrections",
    IN_SEASON,
    [
        *event_feed_routes("season", correcting.list_events, make_season_live_link),
        Route("GET", "/corrections", "list_season_corrections", correcting.list_corrections),
        Route("GET", "/boompjes/{boompje}/history", "get_boompje_history", correcting.get_boompje_history),
        Route("GET", "/changes", "get_season_changes", correcting.get_season_changes, heavy=True),
        Route("GET", "/log", "export_season_log", seals.export_log, seals.LOG_MEDIA_TYPE, heavy=True),
        Route("GET", "/seals/{seal}", "get_seal", seals.get_seal, heavy=True),
        Route("POST", "/corrections", "correct_season", correcting.correct_season),
        Route("GET", "/disputes", "list_disputes", disputes.list_disputes),
        Route("POST", "/disputes", "raise_dispute", disputes.raise_dispute),
        Route("GET", "/disputes/{dispute}", "get_dispute", disputes.get_dispute),
        Route("POST", "/disputes/{dispute}/uphold", "uphold_dispute", disputes.uphold_dispute),
        Route("POST", "/disputes/{dispute}/reject", "reject_dispute", disputes.reject_dispute),
        Route("GET", "/bulletins/{bulletin}/standings.html", "export_bulletin_html", bulletin_as_html, HTML),
        Route("GET", "/bulletins/{bulletin}/standings.txt", "export_bulletin_text", bulletin_as_text, TEXT),
    ],
)
