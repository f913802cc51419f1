from api.rest.route import Controller, Route
from api.rest.routes.scopes import IN_CLUB
from api.server.routing import Scope
from service.backups import club_files, status
from service.core import access

ROUTES = [
    *Controller(
        "Clubs",
        IN_CLUB,
        [
            Route("GET", "/backup", "download_club", club_files.download_club, club_files.MEDIA_TYPE, heavy=True),
            Route("GET", "/backup/status", "get_backup_status", status.get_backup_status),
        ],
    ),
    *Controller(
        "Clubs",
        Scope("/v1/restores", access.host_access),
        [Route("POST", "", "restore_clubs", club_files.restore_clubs)],
    ),
]
