"""A season with one table under way, for the tests of the table's and the board's pages."""

from tests.support.pages.browsing import address

DAY = "/days/2026-09-28"
NAMES = ("Godelieve Jacobs", "Jef Peeters", "Maria Janssens", "André Maes")
VRAGEN = {"contract": "vragen", "players": [1, 2], "tricks": 9}  # +3 +3 −3 −3


def seat_table(club, **rules):
    """Boompje 1 seats members 1 to 4, and member 5 is drawn out. Gives the season's REST client."""
    club.patch("", {"language": "en"})
    for number, name in enumerate(NAMES, 1):
        club.patch(f"/members/{number}", {"name": name})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026, "rules": rules})
    season = club.at("/seasons/2026-2027")
    season.post(f"{DAY}/rounds", {"tables": [[1, 2, 3, 4]], "drawn_out": [5]})
    return season


def scores(season, boompje=1):
    return [seat["score"] for seat in season.get(f"/boompjes/{boompje}")["seats"]]


def qr_address(season, boompje=1):
    return f"/t/{season.get(f'/boompjes/{boompje}/pass')['token']}"


def sheet_address(season, boompje=1):
    return f"{address(season)}/boompjes/{boompje}"


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("link", name=name).first.click()


def tick(page, name, group=None):
    (page.get_by_role("group", name=group) if group else page).get_by_label(name, exact=True).check()
