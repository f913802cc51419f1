"""The pages show what a club plays, and nothing is refused for it."""

import re

import pytest

from tests.http.exports.reading import workbook
from tests.support.client import Client
from tests.support.pages.browsing import address
from tests.support.pages.plain import submit
from tests.support.pages.tables import seat_table
from tests.support.pages.visitor import Visitor
from tests.support.server import HOST_TOKEN

GAME = {"id": "friday", "players": [1, 2, 3, 4]}


@pytest.fixture
def board(host):
    submit(host.http, "/sign-in", token=HOST_TOKEN)
    yield Visitor(host.http)
    host.http.cookies.clear()  # other tests share this client


def found(board, game):
    board.open("/new-club").press("Found the club", name=f"Club {game}", plays=[game], language=["en"])
    board.http.post(
        board.url.path, data=dict(board.page.buttons[0].form.values) | {"names": "An\nBo\nCas\nDo", "confirmed": "1"}
    )
    board.open(f"/clubs/club-{game}/members/list")
    return Client(board.http, f"/v1/clubs/club-{game}")


def words(html):
    return re.sub("<[^>]*>", " ", html).lower()


@pytest.mark.parametrize(("game", "other"), [("kratzen", "boston"), ("boston", "kratzen")])
def test_a_group_at_a_table_is_led_to_a_game_and_shown_no_season(board, game, other):
    club = found(board, game)
    assert board.follow("Start the game").url.path == f"{address(club)}/games/{game}"
    for path in ("", "/games"):
        shown = words(board.open(address(club) + path).text)
        assert f"start a game of {game}" in shown
        assert not re.search(f"season|honours|play now|{other}", shown)


def test_a_rikken_club_is_offered_its_contracts_and_no_price_of_a_dame(board):
    club = found(board, "rikken")
    assert "dame" not in words(board.follow("Go on to the season").text)
    board.press("Start the season", start_year="2030")
    assert club.get("/seasons/2030-2031")["rules"]["tariff"]["rik"]["enabled"]
    assert "/games" not in board.open(address(club)).text


def test_no_page_of_a_rikken_season_speaks_of_dames(board, club):
    season = seat_table(club, preset="rikken")
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    printed = board.open(f"{address(season)}/days/2026-09-28/rounds/1/sheets").text
    assert "Score</th>" in printed
    assert ">D<" not in printed
    pages = "rules kas kas/days/2026-09-28 kas/charges kas/audit kas/year files boompjes/1 corrections/new/amend_rules"
    for path in (*pages.split(), "corrections/new/replace_totals?boompje=1", "import", "members/1"):
        assert not re.findall(".{0,40}dame.{0,40}", words(board.open(f"{address(season)}/{path}").text)), path
    for path in ("members/1/merge", "members/1/data", "members/1/career", "records"):
        assert not re.findall(".{0,40}dame.{0,40}", words(board.open(f"{address(club)}/{path}").text)), path


def test_a_rikken_seasons_workbooks_have_no_dames_and_its_csv_files_keep_their_columns(club):
    season = seat_table(club, preset="rikken")
    season.post("/boompjes/1/totals", {"scores": [9, 3, -3, -9]})
    for name in ("workbook", "lines", "prizes", "dames"):
        for sheet in workbook(season, f"/{name}.xlsx", locale="en"):
            assert "dame" not in str([sheet.title, *sheet.values]).lower()
    for name in ("standings", "boompjes", "lines", "prizes", "dames"):
        assert ",dames" in season.send("GET", f"/{name}.csv").text


def test_playing_now_takes_the_contracts_that_the_club_plays(club):
    club.patch("", {"plays": ["rikken"]})
    ready = club.post("/play", {"players": [1, 2, 3, 4]})
    assert "rik" in club.get(f"/seasons/{ready['season']}")["rules"]["tariff"]


def test_a_club_with_only_seasons_is_led_from_its_home_to_the_other_games(board, club):
    club.patch("", {"language": "en"})
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    board.open(address(club)).follow("Add another card game").press("Save", plays=["wiezen", "kratzen"])
    assert board.offers("Games")


def test_the_settings_switch_a_game_on_and_hide_none_that_was_played(board, club):
    club.patch("", {"language": "en", "plays": ["wiezen"]})
    board.open(f"{address(club)}/settings").press("Save", plays=["wiezen", "boston"])
    assert board.offers("Games")
    club.post("/kratzen", GAME)
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    assert club.patch("", {"plays": ["boston", "boston"]})["plays"] == ["wiezen", "kratzen", "boston"]
    club.post("/put-away-seasons", {"season": "2026-2027"})
    assert club.get()["plays"] == ["kratzen", "boston"]


def test_a_club_that_never_said_sees_everything_until_it_has_something(club):
    assert club.get()["plays"] == ["wiezen", "kratzen", "boston"]
    club.post("/boston", GAME)
    assert club.get()["plays"] == ["boston"]


def test_a_club_plays_at_least_one_known_game(club):
    assert club.refused("PATCH", "", {"plays": []}) == (422, "choice_needed")
    assert club.refused("PATCH", "", {"plays": ["poker"]})[1] == "invalid_field"
