"""What happens to a calendar: a day that is called off and made up for, and a member who keeps one table."""

import datetime as dt

from domain.season.calendar import CancelDayForm, DateForm
from domain.season.draw.tables import FixedTableForm
from service.core.request_context import RequestContext
from service.season import calendar, draw
from service.season.seasons import season_access


def arrange_days(request: RequestContext, club: str, season: str) -> None:
    access = season_access(request, club, season)
    february = next(date for date in access.state.days if date.month == 2)
    calendar.call_off_day(access, february, CancelDayForm("De zaal wordt geschilderd."))
    calendar.add_day(access, DateForm(february + dt.timedelta(weeks=1)))
    draw.fix_table(access, 18, FixedTableForm(1))
