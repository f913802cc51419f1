"""Steps that league tests share."""

DAYS = [
    "2026-09-28",
    "2026-10-26",
    "2026-11-23",
    "2026-12-28",
    "2027-01-25",
    "2027-02-22",
    "2027-03-22",
    "2027-04-26",
    "2027-05-24",
    "2027-06-28",
]
IN_SEAT_ORDER = [30, 10, -10, -30]


def open_season(club, **rules):
    slug = f"season-{len(club.get('/seasons')['seasons'])}"
    club.post("/seasons", {"id": slug, "start_year": 2026, "rules": rules})
    return club.at(f"/seasons/{slug}")


def seat(season, *tables, day=DAYS[0], **more):
    """Draws a round by hand and returns its boompjes."""
    drawn = season.post(f"/days/{day}/rounds", {"tables": tables, **more})
    return [season.at(f"/boompjes/{boompje['number']}") for boompje in drawn["boompjes"]]


def play(season, *tables, day=DAYS[0], scores=IN_SEAT_ORDER, dames=(0, 0, 0, 0)):
    """A round on paper. Unless told otherwise, each table finishes in seat order."""
    return [one.post("/totals", {"scores": scores, "dames": dames}) for one in seat(season, *tables, day=day)]


def vragen(first, second, tricks=8):
    return {"contract": "vragen", "players": [first, second], "tricks": tricks}


def column(rows, field):
    return [row[field] for row in rows]


def standings(season, **query):
    return {row["member"]: row for row in season.get("/standings", **query)["standings"]}
