"""Lists of members as other programs write them."""

import pytest

from domain.club.directory import Directory
from tests.http.imports.files import problems, typed, warned

NAMES = {
    "a particle": ("Voornaam;Tussenvoegsel;Achternaam", "Anna;van der;Berg", "Anna van der Berg"),
    "no particle": ("Voornaam;Tussenvoegsel;Achternaam", "Chris;;Smit", "Chris Smit"),
    "a particle twice": ("Voornaam;Tussenv.;Achternaam", "Bert;de;de Vries", "Bert de Vries"),
    "an apostrophe": ("Prénom;Particule;Nom", "Luc;d';Or", "Luc d'Or"),
    "a calling name": ("Voornamen;Roepnaam;Voorletters;Naam", "Johannes Maria;Jan;J.M.;Smit", "Jan Smit"),
    "initials": ("Voorletters;Tussenvoegsel;Achternaam", "E.;van der;Berg", "E. van der Berg"),
    "initials beside a surname of two words": ("Voorletters;Naam", "V.;Van Dam", "V. Van Dam"),
    "initials beside a whole name": ("Voorletters;Naam", "E.;Eva Berg", "Eva Berg"),
    "a whole name beside all parts": ("Naam;Voornaam;Achternaam", "Aerts, Anna;Anna;Aerts", "Anna Aerts"),
    "a whole name beside the first": ("Volledige naam;Voornaam", "Anna Aerts;Anna", "Anna Aerts"),
    "a whole name beside the surname": ("Naam;Voorletters;Achternaam", "Anna Aerts;A.;Aerts", "Anna Aerts"),
    "a whole name with initials": ("Naam;Roepnaam", "A. van der Berg;Anna", "Anna van der Berg"),
    "name for the first name": ("Name;Surname", "Anna;Aerts", "Anna Aerts"),
    "the same word twice": ("Voornaam;Naam", "Thomas;Thomas", "Thomas Thomas"),
    "suffixes": ("Voornaam lid*;Achternaam (verplicht)", "Anna;Aerts", "Anna Aerts"),
    "an unknown suffix on each": ("Voornaam contact;Achternaam contact", "Anna;Aerts", "Anna Aerts"),
    "two languages": ("Naam / Nom;Voornaam / Prénom", "Aerts;Anna", "Anna Aerts"),
    "a partner": ("Naam;Voornaam (partner);Naam (partner)", "Anna Aerts;Bert;Bos", "Anna Aerts"),
}


def imported(club, *lines, **query):
    answer = club.post("/imports/members", typed(*lines), **query)
    return [(one["number"], one["name"]) for one in answer["members"]], warned(answer)


@pytest.mark.parametrize("form", NAMES)
def test_a_name_is_put_together_from_its_parts(empty_club, form):
    *lines, name = NAMES[form]
    assert imported(empty_club, *lines)[0] == [(1, name)]


@pytest.mark.parametrize(
    ("lines", "numbers"),
    [
        (["Naam;Straat;Nr;Postcode", "A.;Kerkstraat;12;9000", "B.;Molenweg;87;9000"], [1, 2]),
        (["Nom;N°;Rue", "A.;12;rue Haute", "B.;87;rue Basse"], [1, 2]),
        (["Nummer;Naam;Straat;Nummer", "5;A.;Kerkstraat;12", "6;B.;Dorp;87"], [5, 6]),
        (["Naam;Adres;Nr", "A.;Kerkstraat 1;12", "B.;Dorp 2;87"], [12, 87]),
        (["Naam;Nr;Straat;Huisnr", "A.;12;Kerkstraat;1", "B.;87;Dorp;2"], [12, 87]),
    ],
)
def test_a_house_number_is_not_a_members_number(empty_club, lines, numbers):
    assert imported(empty_club, *lines) == (list(zip(numbers, ["Anna Aerts", "Bert Bos"], strict=True)), [])


@pytest.mark.parametrize(
    "footer",
    ["Aantal leden: 2;", "Afgedrukt op 25/12/2026;", "Pagina 1 van 1", "2 leden", "Totaal;2", "Niet verspreiden"],
)
def test_a_footer_is_no_member(empty_club, footer):
    lines = ["Ledenlijst", "Naam;Gemeente", "A.;Gent", "B.;Gent", "", footer, "Afgedrukt door: Chris"]
    assert imported(empty_club, *lines) == ([(1, "Anna Aerts"), (2, "Bert Bos")], ["row_skipped"] * 2)


def test_a_member_under_a_blank_row_is_no_footer(empty_club):
    assert imported(empty_club, "Naam;Gemeente", "A.;Gent", "", "Jan van den Berg")[0][1] == (2, "Jan van den Berg")


def test_numbers_under_an_unknown_heading_are_a_warning_until_the_column_is_chosen(empty_club):
    lines = ["Code;Naam;Gemeente", "7;A.;Gent", "9;B.;Gent"]
    assert imported(empty_club, *lines, dry_run=True)[1] == ["column_unused"]
    assert imported(empty_club, *lines, columns="Code=number") == ([(7, "Anna Aerts"), (9, "Bert Bos")], [])
    assert imported(empty_club, "CODE;Naam", "4;C.") == ([(4, "Chris Claes")], [])


def test_a_choice_wins_over_a_heading_and_over_an_earlier_choice(empty_club):
    lines = ["Wie;Nr", "A.;12"]
    assert problems(empty_club, typed(*lines)) == [(1, "naam", "missing_column")]
    assert imported(empty_club, *lines, columns="A=name;Nr=ignore")[0] == [(1, "Anna Aerts")]
    assert imported(empty_club, "Wie;Nr", "B.;87", columns="Nr=number")[0] == [(87, "Bert Bos")]
    assert imported(empty_club, "Wie;Nr", "C.;3")[0] == [(3, "Chris Claes")]


def test_a_near_match_is_a_warning_until_someone_says_who_it_is(empty_club):
    imported(empty_club, "naam", "Irène Lefèvre")
    lines = ["naam", "Lefevre Irenne", "A."]
    answer = empty_club.post("/imports/members", typed(*lines), dry_run=True)
    assert (warned(answer), answer["names"]) == (
        ["near_match"],
        [{"name": lines[1], "member": None, "nearest": [1], "taken": False}],
    )
    assert imported(empty_club, *lines, names="Lefevre Irenne=1") == ([(2, "Anna Aerts")], [])
    assert imported(empty_club, *lines) == ([], [])
    assert imported(empty_club, *lines, names="Lefevre Irenne=0") == ([(3, "Lefevre Irenne")], [])
    assert imported(empty_club, "naam", "Jos Peeters", "Peters Jos")[1] == ["near_match"]


@pytest.mark.parametrize(
    ("name", "near"),
    [
        ("Peeters Anna", [1]),
        ("Ana Peeters", [1]),
        ("Anna Peetres", [1]),
        ("Irene Lefevre", [2]),
        ("Vandenbroeck Zoe", [3]),
        ("Bert Peeters", []),
        ("Speler 2", []),
        ("Jos", []),
    ],
)
def test_near_matches(name, near):
    names = dict(enumerate(["Anna Peeters", "Irène Lefèvre", "Zoë Van den Broeck", "Speler 1", "Jo"], 1))
    assert Directory(names, names).near_matches(name) == near
