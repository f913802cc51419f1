"""The league as the secretary runs it and the members read it."""

from api.pages.season import attendance, calendar, draw, opening, standings, title
from api.pages.sheets import printed

pages = [
    *opening.pages,
    *standings.pages,
    *title.pages,
    *calendar.pages,
    *attendance.pages,
    *draw.pages,
    *draw.pages,
    *printed.pages,
]
