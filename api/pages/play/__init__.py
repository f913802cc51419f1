"""The league as the secretary runs it and the members read it."""

from api.pages.play import calendar, championship, day, fixed_tables, paper, rounds, seasons, standings

pages = [
    *seasons.pages,
    *standings.pages,
    *championship.pages,
    *calendar.pages,
    *day.pages,
    *rounds.pages,
    *fixed_tables.pages,
    *paper.pages,
]
