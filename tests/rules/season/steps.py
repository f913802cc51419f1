from domain.season.sheets.lines import record_totals
from tests.http.season.steps import DAYS, IN_SEAT_ORDER


def play(season, *tables, day=DAYS[0], scores=IN_SEAT_ORDER, dames=(0, 0, 0, 0)):
    """A round on paper. Unless told otherwise, each table finishes in seat order."""
    return [one.after(record_totals, scores=scores, dames=dames).view() for one in season.seat(*tables, day=day)]


def standings(season, **query):
    return {row["member"]: row for row in season.standings(**query)["standings"]}
