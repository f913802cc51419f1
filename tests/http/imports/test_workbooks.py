"""Workbooks that were not saved by a recent Excel."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import xlsxwriter
import xlwt

from tests.http.imports.files import FOUR, SEPTEMBER, as_csv, as_xlsx, points, problems, refusal, take

OLD_EXCEL = (Path(__file__).parent / "one_table.xls").read_bytes()  # the table of `ROWS`
SCORES = (12, -4, -8, 0)
ROWS = [
    ["datum", "ronde", "tafel", "naam", "score"],
    *(["28/09", 1, 1, *seat] for seat in zip(FOUR, SCORES, strict=True)),
]


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_ods(rows, after=""):
    def cell(value):
        if str(value).startswith("<"):
            return value
        kind = 'value-type="string"' if isinstance(value, str) else f'value-type="float" office:value="{value}"'
        return f"<table:table-cell office:{kind}><text:p>{value}</text:p></table:table-cell>"

    lines = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{x}="urn:oasis:names:tc:opendocument:xmlns:{x}:1.0"' for x in ("office", "table", "text"))
    sheet = f'<office:spreadsheet><table:table table:name="Blad1">{lines}{after}</table:table></office:spreadsheet>'
    body = f"<office:body>{sheet}</office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def as_xls(rows):
    book, file = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Blad1")
    for index, row in enumerate(rows):
        for column, value in enumerate(row):
            if str(value).startswith("#"):
                sheet.row(index).set_cell_error(column, value.replace("#N/A", "#N/A!"))
            else:
                sheet.write(index, column, value, xlwt.easyxf(num_format_str="D/M/YY" if value is SEPTEMBER else "0"))
    book.save(file)
    return file.getvalue()


def as_ods_of_openoffice(rows):
    error = '<table:table-cell office:value-type="float" office:value="0"><text:p>{}</text:p></table:table-cell>'
    return as_ods([[error.format(cell) if str(cell)[0] == "#" else str(cell) for cell in row] for row in rows])


def repeated(cell):
    return f'<table:table-row table:number-rows-repeated="1048000"><table:table-cell {cell}/></table:table-row>'


def written(last_column):
    file = BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        for index, row in enumerate(ROWS):
            sheet.write_row(index, 0, row)
        for index, score in enumerate(SCORES, 1):
            last_column(workbook, sheet, index, score)
    return file.getvalue()


@pytest.mark.parametrize(
    "file", [OLD_EXCEL, as_ods(ROWS, repeated('table:number-columns-repeated="1024"'))], ids=["xls", "ods"]
)
def test_old_excel_and_open_document_are_read(four, file):
    take(four, file)
    assert points(four) == ["10", "3", "1", "6"]


def test_a_damaged_old_excel_file_is_refused(four):
    assert problems(four, OLD_EXCEL[:1500]) == [(None, None, "unreadable_file")]


def test_a_cell_that_an_open_document_repeats_without_end_is_refused(four):
    file = as_ods(ROWS, repeated('office:value-type="float" office:value="1"'))
    assert four.refused("POST", "/imports/sheets", file) == (413, "too_many_rows")


def test_an_error_in_an_open_document_is_no_zero(four):
    error = (
        '<table:table-cell office:value-type="float" office:value="0" calcext:value-type="error"></table:table-cell>'
    )
    assert problems(four, as_ods([*ROWS[:4], [*ROWS[4][:4], error]])) == [(5, "score", "not_a_number")]


@pytest.mark.parametrize(
    "rename",
    [lambda name: name.replace("/", "\\"), lambda name: name.removeprefix("xl/")],
    ids=["backslashes", "no xl"],
)
def test_a_workbook_whose_parts_have_other_names_is_read(empty_club, rename):
    with ZipFile(BytesIO(as_xlsx([["naam"], ["Anna Aerts"]]))) as original:
        parts = {name: original.read(name) for name in original.namelist()}
    moved = rename("xl/") == ""
    file = zipped({rename(name): xml.replace(b"xl/", b"") if moved else xml for name, xml in parts.items()})
    assert [one["name"] for one in empty_club.post("/imports/members", file)["members"]] == ["Anna Aerts"]


def test_formulas_that_were_never_calculated_are_no_tie(four):
    file = written(lambda _, sheet, row, score: sheet.write_formula(row, 4, f"={score}+0"))
    listed = refusal(four, file)["problems"]
    assert [(one["cell"], "never calculated" in one["detail"]) for one in listed] == [
        (f"E{n}", True) for n in (2, 3, 4, 5)
    ]
    take(four, written(lambda _, sheet, row, score: sheet.write_formula(row, 4, f"={score}+0", None, score)))
    assert points(four) == ["10", "3", "1", "6"]


def test_a_huge_duration_is_refused(four):
    file = written(lambda book, sheet, row, _: sheet.write(row, 4, 1e10, book.add_format({"num_format": "[h]:mm:ss"})))
    assert "far too large" in refusal(four, file)["detail"]


def test_a_date_in_old_excel_is_that_day(four):
    take(four, as_xls([ROWS[0], *([SEPTEMBER, *row[1:]] for row in ROWS[1:])]))
    assert take(four, ROWS, dry_run=True)["added"] == 0


@pytest.mark.parametrize("saved", [as_xls, as_xlsx, as_ods_of_openoffice, as_csv])
@pytest.mark.parametrize("error", ["#REF!", "#DIV/0!", "#N/A"])
def test_an_error_in_a_grid_is_not_a_day_that_was_missed(four, saved, error):
    grid = [["naam", "28/09/2026"], *map(list, zip(FOUR, [10, 6, 3, error], strict=True))]
    [problem] = refusal(four, saved(grid))["problems"]
    assert (problem["cell"], error in problem["detail"]) == ("B5", True)


@pytest.mark.parametrize("error", ["#REF!", "#VERW!", "#N/B", "#NV", "Err:502"])
def test_an_error_names_no_table_and_no_person(four, error):
    at_no_table = [ROWS[0], *([*row[:2], error, *row[3:]] for row in ROWS[1:])]
    assert (2, "tafel", "not_a_number") in problems(four, at_no_table)
    club = replace(four, path=four.path.partition("/seasons")[0])
    assert problems(club, [["voornaam", "naam"], [error, "Willems"]]) == [(2, "voornaam", "garbled_name")]
