"""What happens to a calendar: a day that is called off and made up for, and a member who keeps one table."""

import datetime as dt

from domain.league.commands.days import CancelDayForm, DateForm
from domain.league.commands.tables import FixedTableForm
from service.core.request_context import RequestContext
from service.league import days
from service.season.seasons import season_access


def arrange_days(request: RequestContext, club: str, season: str) -> None:
    access = season_access(request, club, season)
    february = next(date for date in access.state.days if date.month == 2)
    days.call_off_day(access, february, CancelDayForm("De zaal wordt geschilderd."))
    days.add_day(access, DateForm(february + dt.timedelta(weeks=1)))
    days.fix_table(access, 18, FixedTableForm(1))
