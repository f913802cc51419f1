"""The league as the secretary runs it and the members read it."""

from api.pages.play import calendar, championship, day, paper, rounds, seasons, standings

pages = [
    *seasons.pages,
    *standings.pages,
    *championship.pages,
    *calendar.pages,
    *day.pages,
    *rounds.pages,
    *paper.pages,
]
