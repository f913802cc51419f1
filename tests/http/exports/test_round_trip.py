import pytest

from tests.http.exports.reading import column, download, records


@pytest.mark.parametrize(
    ("file", "query"),
    [("csv", {}), ("csv", {"locale": "nl-BE"}), ("csv", {"locale": "de-CH"}), ("xlsx", {"locale": "fr-BE"})],
    ids=str,
)
def test_exported_boompjes_import_to_the_same_standings(club, played, file, query):
    club.patch("/members/1", {"name": "=Zoë"})
    played.post("/imports/sheets", b"datum;ronde;naam;punten;dames\n23/11/2026;1;Speler 5;6,33;2\n", dames="owed")
    assert column(records(played, "/boompjes.csv"), "table", "score", "dames", "points")[-1] == ("", "", "2", "6.33")
    club.post("/seasons", {"id": "kopie", "start_year": 2026})
    copy = club.at("/seasons/kopie")
    copy.post("/imports/sheets", download(played, f"/boompjes.{file}", **query), dames="owed")
    assert copy.get("/standings")["standings"] == played.get("/standings")["standings"]
