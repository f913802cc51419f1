import pytest

from tests.http.exports.reading import OCTOBER, SEPTEMBER, column, download, draw, play, records

MONEY = ["dames.csv", "statements.csv", "members/3/statement.csv", "kas.csv", "kas.xlsx", "workbook.xlsx"]


def test_plain_standings_are_rfc_4180_in_any_callers_language(played):
    assert download(played, "/standings.csv", headers={"Accept-Language": "nl"}) == (
        b"rank,member,name,points,points_exact,played,counted,dames,2026-09-28,2026-10-26\r\n"
        b"1,2,Speler 2,12.33,37/3,2,2,0,6,6.33\r\n"
        b"2,1,Speler 1,11,11,2,2,0,10,1\r\n"
        b"3,3,Speler 3,9.33,28/3,2,2,3,3,6.33\r\n"
        b"4,4,Speler 4,7.33,22/3,2,2,1,1,6.33\r\n"
    )


def test_belgian_standings_have_a_bom_semicolons_decimal_commas_and_dutch_headings(played):
    assert download(played, "/standings.csv", locale="nl-BE").decode().splitlines()[:2] == [
        "\ufeffrang;nummer;naam;punten;gespeeld;geteld;dames;28/09/2026;26/10/2026",
        "1;2;Speler 2;12,33;2;2;0;6;6,33",
    ]


def test_swiss_files_have_semicolons_with_a_decimal_point(played):
    first = records(played, "/boompjes.csv", ";", locale="de-CH")[5]
    assert (first["Datum"], first["Punkte"], first["gezählt"]) == ("26.10.2026", "6.33", "ja")


@pytest.mark.parametrize("locale", ["", "es-ES", "nl-ZZ", "../nl"])
def test_a_locale_that_files_do_not_come_in_is_refused(season, locale):
    assert season.refused("GET", "/standings.csv", locale=locale) == (422, "unknown_locale")


def test_boompjes_come_in_order_of_play_with_those_past_the_cap_marked(club):
    club.post("/seasons", {"id": "kort", "start_year": 2026, "rules": {"cap": 1}})
    season = club.at("/seasons/kort")
    play(season, OCTOBER, [3, 1, -1, -3], players=(5, 1, 6, 7))
    play(season, SEPTEMBER, [-10, 4, -6, 12], [4, 0, 0, 0])
    draw(season, OCTOBER)
    lines = download(season, "/boompjes.csv", locale="nl-BE").decode("utf-8-sig").splitlines()
    assert lines[0] == "datum;ronde;tafel;nummer;naam;score;dames;plaats;punten;geteld"
    assert lines[1] == "28/09/2026;1;1;1;Speler 1;-10;4;4;1;ja"
    assert lines[5:7] == ["26/10/2026;1;1;5;Speler 5;3;0;1;10;ja", "26/10/2026;1;1;1;Speler 1;1;0;2;6;nee"]
    assert len(lines) == 9


def test_lines_hold_deals_penalties_and_paper_totals_but_no_void_boompje(played):
    sheet = draw(played, OCTOBER)
    sheet.post("/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    sheet.post("/penalties", {"kind": "revoke", "players": [2], "during": "troel"})
    played.post("/corrections", {"action": "void_boompje", "boompje": 2, "reason": "Dubbel"})
    assert column(records(played, "/lines.csv"), "boompje", "line", "contract", "score_1", "score_2", "dames_3") == [
        ("1", "", "Totals from paper", "12", "4", "3"),
        ("3", "1", "Vragen en meegaan", "3", "-3", "0"),
        ("3", "2", "Revoke", "10", "-30", "0"),
    ]


def test_as_of_and_through_look_back_and_a_bulletin_stays_as_published(season):
    position = play(season, SEPTEMBER, [12, 4, -6, -10])["position"]
    season.post(f"/days/{SEPTEMBER}/close", {})
    play(season, OCTOBER, [9, 3, -4, -8])
    season.post("/corrections", {"action": "void_boompje", "boompje": 1, "reason": "Dubbel"})
    assert column(records(season, "/standings.csv", as_of=position), SEPTEMBER) == ["10", "6", "3", "1"]
    assert column(records(season, "/bulletins/1/standings.csv"), "points") == ["10", "6", "3", "1"]
    for file in ("standings", "boompjes", "lines", "dames"):
        assert records(season, f"/{file}.csv")
        assert records(season, f"/{file}.csv", through=SEPTEMBER) == []
    assert season.refused("GET", "/bulletins/2/standings.csv") == (404, "not_found")


def test_money_is_in_euros_to_the_cent(played):
    accounts = records(played, "/dames.csv")
    assert column(accounts[2:], "charged", "paid", "owed") == [("0.60", "0.40", "0.20"), ("0.20", "0.00", "0.20")]
    statement = records(played, "/members/3/statement.csv", ";", locale="nl-BE")
    assert column(statement, "bedrag", "saldo") == [("0,60", "0,60"), ("-0,40", "0,20")]
    assert column(records(played, "/statements.csv"), "member") == ["3", "3", "4"]
    assert column(records(played, "/kas.csv"), "date", "kind", "cash_balance") == [(OCTOBER, "payment", "0.40")]
    assert records(played, "/kas.csv", through=SEPTEMBER) == []


def test_names_sort_as_in_a_phone_book(club, season):
    for member, name in enumerate(["Zoë", "Étienne", "de Smet", "Eva"], 1):
        club.patch(f"/members/{member}", {"name": name})
    play(season, SEPTEMBER, [0, 0, 0, 0])
    assert column(records(season, "/dames.csv"), "name") == ["de Smet", "Étienne", "Eva", "Zoë"]
    assert column(records(season, "/standings.csv", ";", locale="nl"), "naam") == ["de Smet", "Étienne", "Eva", "Zoë"]


def test_a_name_like_a_formula_stays_text_and_a_negative_score_stays_a_number(club, season):
    for member, name in enumerate(["=1+1", "@home", '-"A", B; C', "+32"], 1):
        club.patch(f"/members/{member}", {"name": name})
    play(season, SEPTEMBER, [-3, -1, 1, 3])
    assert column(records(season, "/boompjes.csv"), "name", "score") == [
        ("'=1+1", "-3"),
        ("'@home", "-1"),
        ('\'-"A", B; C', "1"),
        ("'+32", "3"),
    ]


def test_a_public_club_shows_its_results_and_never_its_money(club, played):
    stranger = played.using(None)
    assert stranger.send("GET", "/standings.csv").status_code == 401
    club.patch("", {"public": True})
    assert len(records(stranger, "/standings.csv")) == 4
    assert [stranger.send("GET", f"/{file}").status_code for file in MONEY] == [401] * len(MONEY)
    reader = played.as_role("reader")
    assert [reader.send("GET", f"/{file}").status_code for file in MONEY] == [200] * len(MONEY)


def test_a_kratzen_ledger_follows_the_pot_to_its_last_split(club):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2, 3, 4]})
    game = club.at("/kratzen/freitag")
    game.post("/deals", {"outcome": "passed"})
    game.post("/deals", {"outcome": "played", "kratzer": 1, "won": [2], "lost": [1, 3]})
    game.post("/finish", {})
    rows = records(game, "/ledger.csv")
    assert column(rows[4:8], "score") == ["-8.50", "3.50", "-4.50", "-0.50"]
    assert column(rows[::4], "deal", "pot") == [("1", "2.00"), ("2", "12.00"), ("", "0.00")]
    assert column(rows[8:], "balance") == ["-6.00", "6.00", "-2.00", "2.00"]


def test_a_boston_ledger_counts_fiches(club):
    club.post("/boston", {"id": "samedi", "players": [1, 2, 3, 4]})
    game = club.at("/boston/samedi")
    game.post("/deals", {"contract": "independance", "players": [2], "tricks": 13, "couleur": "belle"})
    assert column(records(game, "/ledger.csv"), "balance") == ["-144", "432", "-144", "-144"]
