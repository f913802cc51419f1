import datetime as dt
from io import BytesIO

import openpyxl

from tests.http.exports.reading import OCTOBER, SEPTEMBER, cells, download, play, workbook


def test_the_workbook_has_a_sheet_per_subject_ready_for_a4_and_names_its_origin(played):
    book, season = workbook(played, "/workbook.xlsx", locale="nl-BE"), played.get()
    assert book.sheetnames == ["Klassement", "Punten per boompje", "Boompjes", "Dames", "Kasboek"]
    for sheet in book:
        above = " ".join(str(cell.value) for cell in sheet["A"][: sheet[sheet.freeze_panes].row - 2])
        assert season["hash"] in above
        assert f" {season['position']} " in above
        printed = " ".join(str(cell.value) for cell in sheet["A"][:9] if not sheet.row_dimensions[cell.row].hidden)
        assert (season["hash"][:4] in printed, season["hash"] in printed, "positie" in printed) == (True, False, False)
        assert sheet.page_setup.paperSize == 9
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        assert sheet.print_title_rows


def test_points_money_and_dates_are_real_cells(played):
    book = workbook(played, "/workbook.xlsx")
    leader = cells(book["Standings"])[0]
    assert (leader["Points"].value, leader[dt.datetime.fromisoformat(SEPTEMBER)].value) == (12.33, 6)
    payment, total = cells(book["Kas book"])
    assert payment["Date"].value == dt.datetime.fromisoformat(OCTOBER)
    assert (payment["Cash"].value, total["Cash"].value) == (0.4, 0.4)
    assert "€" in payment["Cash"].number_format
    assert cells(book["Dames"])[-1]["For dames"].value == 0.8


def test_boompjes_past_the_cap_are_set_apart_by_more_than_colour(club):
    club.post("/seasons", {"id": "kort", "start_year": 2026, "rules": {"cap": 1}})
    season = club.at("/seasons/kort")
    play(season, SEPTEMBER, [3, 1, -1, -3])
    play(season, OCTOBER, [1, 3, -1, -3])
    leader = cells(workbook(season, "/standings.xlsx")["Points per boompje"])[0]
    assert [(leader[key].value, leader[key].number_format) for key in ("Points", "1", "2")] == [
        (10, "0"),
        (10, "0"),
        (6, "(0)"),
    ]


def test_names_stay_text_whatever_they_look_like(club, season):
    names = ["=1+1", "{=A1}", "<r>A & B</r>", "007"]
    for member, name in enumerate(names, 1):
        club.patch(f"/members/{member}", {"name": name})
    play(season, SEPTEMBER, [3, 1, -1, -3])
    sheet = openpyxl.load_workbook(BytesIO(download(season, "/standings.xlsx"))).active
    assert [(row["Name"].value, row["Name"].data_type) for row in cells(sheet)] == [(name, "s") for name in names]


def test_a_season_without_play_gives_headings_alone(season):
    for file in ("standings", "boompjes", "lines", "dames", "statements", "members/1/statement", "kas", "workbook"):
        assert not any(cells(sheet) for sheet in workbook(season, f"/{file}.xlsx"))


def test_a_position_gives_the_same_file_later_on(played):
    position, then = played.get()["position"], download(played, "/workbook.xlsx")
    play(played, OCTOBER, [3, 1, -1, -3])
    assert download(played, "/workbook.xlsx", as_of=position, locale="en") == then
    assert download(played, "/workbook.xlsx") != then


def test_a_finished_game_says_who_pays_whom(club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2]})
    game = club.at("/kratzen/freitag")
    game.post("/deals", {"outcome": "played", "kratzer": 1, "won": [1]})
    game.post("/finish", {})
    book = workbook(game, "/ledger.xlsx")
    assert cells(book["Deals"])[-1]["Speler 2"].value == -0.5
    (transfer,) = cells(book["Settling up"])
    assert [cell.value for cell in transfer.values()] == ["Speler 2", "Speler 1", 0.5, "no"]
    assert "CHF" in transfer["Amount"].number_format
