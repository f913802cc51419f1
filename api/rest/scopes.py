from api.server.routing import Scope
from service.core.access import club_access
from service.season.seasons import season_access

IN_CLUB = Scope("/v1/clubs/{club}", club_access)
IN_SEASON = Scope("/v1/clubs/{club}/seasons/{season}", season_access, has_history=True)
