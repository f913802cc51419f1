"""Files that are too large, or no spreadsheet at all."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api.imports.files.text_file import decode
from api.imports.members import read_members
from api.imports.results.reading import read_results
from domain.core.refusals import Flawed, Refusal
from domain.season.rules import DEFAULT_RULES
from domain.season.state import Season
from tests.http.imports.files import HEADINGS, MEMBERS, ZOE, as_csv, as_xlsx, refusal

SHEET = "xl/worksheets/sheet1.xml"
WORKBOOK = as_xlsx(MEMBERS)


def repacked(name, change):
    file = BytesIO()
    with ZipFile(BytesIO(WORKBOOK)) as original, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        for part in original.namelist():
            copy.writestr(part, change(original.read(part)) if part == name else original.read(part))
    return file.getvalue()


def with_cell_at(column, row):
    cell = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row></sheetData>'
    return repacked(SHEET, lambda xml: xml.replace(b"</sheetData>", cell.encode()))


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"naam\n" + b"x" * 10 * 2**20, "too_large"),
        (lambda: b"naam\n" + b"x\n" * 25_000, "too_many_rows"),
        (lambda: b"naam" + b";x" * 500, "too_many_columns"),
        (lambda: repacked(SHEET, lambda xml: xml + b" " * 32 * 2**20), "too_large_unpacked"),
        (lambda: with_cell_at("A", 1_048_576), "too_many_rows"),
        (lambda: with_cell_at("XFD", 20), "too_many_columns"),
        (lambda: with_cell_at("SF", 25_000), "too_many_cells"),
    ],
)
def test_a_file_past_a_limit_is_refused(empty_club, make, code):
    assert empty_club.refused("POST", "/imports/members", make()) == (413, code)


def test_blank_rows_at_the_end_do_not_count_towards_the_limit():
    assert len(read_members(as_csv(MEMBERS, ";") + b";\r\n" * 100_000).rows) == 8


@pytest.mark.parametrize("name", ["René Maes", "Zoë Maes", "Hélène Maes", "François Maes", "Jef Müller"])
@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_a_name_in_an_encoding_that_is_not_read_is_refused(encoding, name):
    assert [flaw.code for flaw in flaws(f"naam\n{name}\n".encode(encoding))] == ["garbled_name"]


def test_a_file_in_two_encodings_is_refused():
    assert [flaw.code for flaw in flaws("naam\nZoë Maes\n".encode() + "René Maes\n".encode("cp1252"))] == [
        "garbled_name"
    ]


def test_the_only_accent_may_come_late_in_a_long_file():
    text = "naam;nota\r" + f"Jef Maes;{'x' * 100}\r" * 2500 + "RENÉ MAES;\r"
    assert decode(text.encode("cp1252")) == text


def flaws(file):
    try:
        return read_members(file).flaws
    except Flawed as refused:
        return refused.flaws


UNREADABLE = {
    "empty": (b"", None, "empty"),
    "a picture": (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", None, "neither"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", None, "old Excel"),
    "cut off": (WORKBOOK[:900], None, "damaged"),
    "broken XML": (repacked(SHEET, lambda xml: xml[:-30]), None, "damaged"),
    "an open quotation": (b'naam;nota\nAnna;"ziek\nBert;\n', 2, "quotation mark"),
    "a NUL": (b"naam\nAnna\nBe\x00rt\n", 3, "control character"),
}


@pytest.mark.parametrize("kind", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(empty_club, kind):
    file, row, cause = UNREADABLE[kind]
    (problem,) = refusal(empty_club, file)["problems"]
    assert (problem["code"], problem["row"]) == ("unreadable_file", row)
    assert cause in problem["detail"]


CELLS = st.sampled_from(
    [*HEADINGS, "punten", "nummer", "", "28/09", "28/09/2026 R2", "1", "0", "DD", "mar", '=""', ZOE]
)


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS | st.text("0123456789 -/.,eE+()D²٣", max_size=9), max_size=7), max_size=6))
def test_whatever_the_cells_hold_is_read_or_refused(rows):
    for above in ([], [HEADINGS], [["naam", "28/09/2026", ""]]):
        file = as_csv([*above, *rows])
        for read in (read_members, lambda file: read_results(file, Season("s", 2026, DEFAULT_RULES))):
            try:
                upload = read(file)
            except Refusal:
                continue
            assert all(1 <= flaw.row <= len(above) + len(rows) for flaw in upload.flaws)
