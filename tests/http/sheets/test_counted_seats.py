"""A sheet says of each seat whether it is among that player's first boompjes."""

OCTOBER = "/days/2026-10-26"


def counted_at(season, players):
    season.post(f"{OCTOBER}/rounds", {"tables": [players]})
    sheet = season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8]})
    return [seat["counted"] for seat in sheet["seats"]]


def test_imported_results_use_up_the_cap_too(club):
    club.post("/seasons", {"id": "short", "start_year": 2026, "rules": {"cap": 2}})
    season = club.at("/seasons/short")
    rows = ["datum;ronde;naam;punten", "28/09/2026;1;Speler 1;10", "28/09/2026;2;Speler 1;6", "28/09/2026;1;Speler 2;3"]
    season.post("/imports/sheets", "\n".join(rows).encode())
    assert counted_at(season, [1, 2, 3, 4]) == [False, True, True, True]
