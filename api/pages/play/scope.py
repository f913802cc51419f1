"""What the pages of a season share."""

from api.pages.page import Page
from api.pages.routing import Scope
from service.season.seasons import SeasonAccess, season_access

IN_SEASON = Scope("/clubs/{club}/seasons/{season}", season_access)

SeasonPage = Page[SeasonAccess]
