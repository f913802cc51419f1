import pytest

from api.imports.members import read_pasted

UNNUMBERED = [(None, "Anna Aerts"), (None, "Bert De Smet")]
NUMBERED = [(7, "Anna Aerts"), (12, "Bert De Smet")]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("Anna Aerts\n\nBert De Smet\n", UNNUMBERED),
        ("Leden 2026\nAnna Aerts, Bert De Smet,", UNNUMBERED),
        ("Van den Berg, Jan Willem", [(None, "Van den Berg, Jan Willem")]),
        ("Naam\r\nAnna Aerts\r\nBert De Smet", UNNUMBERED),
        ("Anna\tAerts\r\nBert\tDe Smet\r\n", UNNUMBERED),
        ("Anna\t\tAerts\nBert\tDe\tSmet", UNNUMBERED),
        ("Voornaam\tAchternaam\nAnna\tAerts\nBert\tDe Smet", UNNUMBERED),
        ("Nom\tPrénom\tRue\tN°\nAerts\tAnna\tHaute\t3\nDe Smet\tBert\tBasse\t5", UNNUMBERED),
        ("7\tAnna Aerts\n12\tBert De Smet", NUMBERED),
        ("Anna Aerts\t7\nBert De Smet\t12", NUMBERED),
        ("7;Anna;Aerts\n12;Bert;De Smet", NUMBERED),
        ("7. Anna Aerts\n12. Bert De Smet", NUMBERED),
        ("Nr.\tName\n7\tAnna Aerts\n12\tBert De Smet", NUMBERED),
        ("7\tAnna Aerts\nBert De Smet", [NUMBERED[0], UNNUMBERED[1]]),
        ("Luc\td'\tOr", [(None, "Luc d'Or")]),
        ("Speler 1\nAerts, Anna", [(None, "Speler 1"), (None, "Aerts, Anna")]),
    ],
)
def test_a_pasted_list_gives_its_names_and_numbers(text, members):
    upload = read_pasted(text)
    assert ([(row.number, row.name) for row in upload.rows], upload.flaws) == (members, [])


@pytest.mark.parametrize(
    "line", ["Bert\tBos\tGent", "Bert Bos\tbert@example.org", "Bert Bos\t0475123456", "Bert Bos\t01/02/1950", "3\t4"]
)
def test_other_columns_without_headings_are_not_taken_for_a_name(line):
    assert [(flaw.row, flaw.code) for flaw in read_pasted(f"Anna\tAerts\n{line}").flaws] == [(2, "too_many_cells")]
