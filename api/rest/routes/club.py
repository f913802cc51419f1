"""The routes of the host and of a club itself."""

from api.exports.downloads import export_members
from api.rest.route import IN_CLUB, IN_SEASON, Controller, Route
from api.rest.routes.exports import both_formats
from api.server.routing import Scope
from service import honours, merging
from service.backups import automatic, club_files
from service.club import closing, log, member_data, members, overview, tokens
from service.club.settings import change_club, get_club
from service.core import access
from service.hosting import clubs
from service.season import current

ME = [
    *Controller(
        "Clubs", Scope("/v1/me", access.host_access), [Route("GET", "", "get_me", tokens.get_me, any_role=True)]
    ),
    *Controller(
        "Seasons and play days",
        Scope(IN_SEASON.prefix, IN_SEASON.enter),
        [Route("GET", "/members/{member}/overview", "get_member_overview", overview.get_overview)],
    ),
]

HOST = Controller(
    "Clubs",
    Scope("/v1/clubs", access.host_access),
    [Route("POST", "", "create_club", clubs.create_club), Route("GET", "", "list_clubs", clubs.list_clubs)],
)

CLUB = Controller(
    "Clubs",
    IN_CLUB,
    [
        Route("GET", "", "get_club", get_club),
        Route("PATCH", "", "change_club", change_club),
        Route("POST", "/close", "close_club", closing.close_club),
        Route("POST", "/reopen", "reopen_club", closing.reopen_club),
        Route("DELETE", "", "delete_club", closing.delete_club),
        Route("GET", "/members", "list_members", members.list_members),
        Route("POST", "/members", "add_member", members.add_member),
        Route("POST", "/guests", "add_guest", members.add_guest),
        *both_formats("/members", "export_members", export_members),
        Route("GET", "/members/{member}", "get_member", members.get_member),
        Route("GET", "/members/{member}/data", "get_member_data", member_data.get_member_data, heavy=True),
        Route("PATCH", "/members/{member}", "change_member", members.change_member),
        Route("POST", "/members/{member}/merge", "merge_member", merging.merge_member),
        Route("POST", "/members/{member}/unmerge", "unmerge_member", merging.unmerge_member),
        Route("POST", "/members/{member}/erase", "erase_member", members.erase_member),
        Route("GET", "/tokens", "list_tokens", tokens.list_tokens),
        Route("POST", "/tokens", "issue_token", tokens.issue_token),
        Route("DELETE", "/tokens/{token}", "revoke_token", tokens.revoke_token),
        Route("POST", "/tokens/{token}/erase", "erase_token_label", tokens.erase_token_label),
        Route("GET", "/events", "list_club_events", log.list_club_events),
        Route("GET", "/events/live", "follow_club_events", log.list_club_events, live=True),
        Route("GET", "/current-season", "get_current_season", current.get_current_season),
        Route("PUT", "/current-season", "choose_current_season", current.choose_season),
        Route("POST", "/put-away-seasons", "put_season_away", current.put_season_away),
        Route("DELETE", "/put-away-seasons/{season}", "bring_season_back", current.bring_season_back),
        Route("GET", "/past-champions", "list_past_champions", honours.list_past_champions),
        Route("POST", "/past-champions", "add_past_champion", honours.add_past_champion),
        Route("DELETE", "/past-champions/{entry}", "remove_past_champion", honours.remove_past_champion),
    ],
)

BACKUPS = [
    *Controller(
        "Clubs",
        IN_CLUB,
        [
            Route("GET", "/backup", "download_club", club_files.download_club, club_files.MEDIA_TYPE, heavy=True),
            Route("GET", "/backup/status", "get_backup_status", automatic.get_backup_status),
        ],
    ),
    *Controller(
        "Clubs",
        Scope("/v1/restores", access.host_access),
        [Route("POST", "", "restore_clubs", club_files.restore_clubs)],
    ),
]

ROUTES = [*ME, *HOST, *CLUB, *BACKUPS]
