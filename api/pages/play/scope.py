"""What the pages of a season share."""

from api.pages.page import Page
from api.pages.routing import Scope
from service.league.seasons import SeasonVisit, visit_season

IN_SEASON = Scope("/clubs/{club}/seasons/{season}", visit_season)

SeasonPage = Page[SeasonVisit]
