"""Members and games are shown by names that people know them by."""

import io
import re

import openpyxl
import pytest

from tests.support.pages.browsing import address
from tests.support.pages.plain import form_fields, submit
from tests.support.pages.tables import seat_table
from tests.support.server import HOST_TOKEN

FRIDAY = "Freitag im Rössli"
STAKES = {"ante": "0.50", "pfloisch_limit": "30", "rounding": "0.05", "ante_when": "every_deal"}


@pytest.fixture
def board(http):
    submit(http, "/sign-in", token=HOST_TOKEN)
    return http


def test_namesakes_are_told_apart_on_the_pages_and_keep_their_own_name_in_a_file(board, club):
    season = seat_table(club)
    for number, name in enumerate(("Van Damme Jos", "De Smet Rita", "Jef Maes", "Jef Maes"), 1):
        club.patch(f"/members/{number}", {"name": name, "namesake": True})
    season.post("/boompjes/1/totals", {"scores": [9, 3, -4, -8], "dames": [0, 0, 1, 3]})
    short = ["Jos", "Rita", "Jef (3)", "Jef (4)"]

    assert re.findall(r'class="letters-\d+">(.*?)<', board.get(f"{address(season)}/boompjes/1").text) == short
    assert [seat["short_name"] for seat in season.get("/boompjes/1")["seats"]] == short
    day = "/days/2026-09-28"
    for path in ("", "?projector=1", day, f"{day}/rounds/1", f"{day}/rounds/1/sheets", f"/kas{day}", "/kas/charges"):
        text = board.get(address(season) + path).text
        assert set(re.findall(r"Jef Maes(?: \(\d\))?", text)) == {"Jef Maes (3)", "Jef Maes (4)"}, path
    for subject in ("standings", "boompjes", "dames", "statements"):
        text = season.send("GET", f"/{subject}.csv").text
        assert set(re.findall(r"Jef Maes(?: \(\d\))?", text)) == {"Jef Maes"}, subject


def test_a_game_keeps_its_name_which_may_come_back_and_can_be_erased(board, club):
    lobby = f"{address(club)}/games/kratzen"
    form = form_fields(board.get(lobby).text, lobby) | STAKES | {"name": FRIDAY, "players": [1, 2, 3]}
    for _ in ("a tap", "a second tap"):
        assert board.post(lobby, data=form).url.path == f"{lobby}/freitag-im-rossli"
    assert submit(board, lobby, name=FRIDAY, players=[4, 5], **STAKES).url.path == f"{lobby}/freitag-im-rossli-2"
    assert [game["name"] for game in club.get("/kratzen")["kratzen"]] == [FRIDAY, FRIDAY]

    game = club.at("/kratzen/freitag-im-rossli")
    for path in (f"{address(club)}/games", *(f"{lobby}/freitag-im-rossli{one}" for one in ("", "/lines", "/rules"))):
        assert FRIDAY in board.get(path).text, path
    workbook = openpyxl.load_workbook(io.BytesIO(game.send("GET", "/ledger.xlsx").content))
    assert f"De Troef · {FRIDAY}" in [cell for row in workbook.active.values for cell in row]
    (warning,) = club.post("/kratzen", {"id": "again", "players": [1, 2, 3]}, dry_run=True)["warnings"]
    assert FRIDAY in warning["detail"]
    assert [step["type"] for step in game.get("/history")["history"]] == ["game.started", "game.named"]

    game.post("/events/2/erase")
    assert game.get()["name"] == "freitag-im-rossli"


def test_a_game_that_goes_by_its_id_stores_no_name_and_an_empty_name_is_refused(club):
    four = {"players": [1, 2, 3, 4]}
    assert club.post("/boston", four | {"id": "samedi", "name": "samedi"})["position"] == 1
    assert club.post("/boston", four | {"id": "lundi", "name": "Lundi soir"})["name"] == "Lundi soir"
    assert club.refused("POST", "/boston", four | {"id": "mardi", "name": " "}) == (422, "empty_text")


def test_the_kas_book_keeps_a_period_that_is_refused(board, club):
    answer = board.get(f"{address(seat_table(club))}/kas/book?since=2026-12-01&through=2026-10-01&each=1")
    assert answer.status_code == 422
    assert 'value="2026-12-01"' in answer.text
    assert 'name="each" value="1" checked' in answer.text
