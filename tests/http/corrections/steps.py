SEPTEMBER, OCTOBER, NOVEMBER = "2026-09-28", "2026-10-26", "2026-11-23"
NO_CHANGES = {
    "boompjes": [], "standings": [], "dames": [], "championship": None, "draw_outs": [], "results": [], "rules": None
}  # fmt: skip


def new_season(club, **rules):
    club.post("/seasons", {"id": "s", "start_year": 2026, "rules": rules})
    return club.at("/seasons/s")


def draw(season, *tables, date=SEPTEMBER, drawn_out=()):
    drawn = season.post(f"/days/{date}/rounds", {"tables": tables or [[1, 2, 3, 4]], "drawn_out": drawn_out})
    return [season.at(f"/boompjes/{table['number']}") for table in drawn["boompjes"]]


def play(season, *entries, players=(1, 2, 3, 4), date=SEPTEMBER):
    (sheet,) = draw(season, players, date=date)
    for entry in entries:
        sheet.post("/penalties" if "kind" in entry else "/deals", entry)
    return sheet


def on_paper(season, players=(1, 2, 3, 4), scores=(9, 3, -3, -9), dames=(0, 0, 0, 0), date=SEPTEMBER):
    (sheet,) = draw(season, players, date=date)
    sheet.post("/totals", {"scores": scores, "dames": dames})
    return sheet


def vragen(first, second, tricks):
    return {"contract": "vragen", "players": [first, second], "tricks": tricks}


def sol(member, tricks):
    return {"contract": "sol5", "players": [member], "tricks": tricks}


def all_dames(member):
    return {"contract": "dames", "caught": [{"member": member, "dames": 4}]}


def unannounced(member):
    return {"kind": "troel_unannounced", "players": [member]}


def correction(action, **fields):
    return {"action": action, "reason": "Verkeerd genoteerd", **fields}


def correct(season, action, **fields):
    """Every correction is tried out first, and must then do exactly what the trial said."""
    tried = season.post("/corrections", correction(action, **fields), dry_run=True)
    made = season.post("/corrections", correction(action, **fields))
    assert made == tried
    return made


def undo(season, made):
    return correct(season, "undo", correction=made["correction"])


def refusal(season, action, **fields):
    return season.refused("POST", "/corrections", correction(action, **fields))


def seats(sheet, field):
    return [seat[field] for seat in sheet.get()["seats"]]


def warnings(answer):
    return [warning["code"] for warning in answer["warnings"]]


def points(season, **query):
    return {row["member"]: row["points_exact"] for row in season.get("/standings", **query)["standings"]}


def owed(season, **query):
    return {row["member"]: row["owed"] for row in season.get("/dames", **query)["accounts"] if row["owed"]}


def books(season):
    """All that a season shows, apart from how long its log is."""
    return _timeless([season.get(path) for path in ("", "/boompjes", "/standings", "/dames", "/championship")])


def _timeless(value):
    if isinstance(value, dict):
        return {key: _timeless(item) for key, item in value.items() if key not in ("position", "hash")}
    return [_timeless(item) for item in value] if isinstance(value, list) else value
