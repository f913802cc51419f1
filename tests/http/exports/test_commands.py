import pytest
from click.testing import CliRunner

from api.cli.main import main
from tests.http.exports.reading import OCTOBER, SEPTEMBER, download, draw


@pytest.fixture
def run(host, club):
    """Runs a command on the club, and gives its result."""
    runner = CliRunner(env={"BOOMPJE_DATABASE_URL": host.http.app.state.runtime.settings.database_url})
    return lambda command, *arguments: runner.invoke(main, [command, club.get()["id"], *map(str, arguments)])


def test_export_writes_the_same_file_as_the_api(run, played, tmp_path):
    file = tmp_path / "stand.xlsx"
    result = run("export", "2026-2027", "workbook.xlsx", "--locale", "nl-BE", "--through", SEPTEMBER, "-o", file)
    assert result.output == f"Wrote {file}.\n"
    assert file.read_bytes() == download(played, "/workbook.xlsx", locale="nl-BE", through=SEPTEMBER)
    statement = run("export", "2026-2027", "statement-3.csv", "-o", "-").stdout_bytes
    assert statement == download(played, "/members/3/statement.csv")


def test_export_names_a_ledger_after_its_game(run, club, tmp_path, monkeypatch):
    club.post("/kratzen", {"id": "freitag", "players": [1, 2]})
    club.post("/kratzen/freitag/deals", {"outcome": "passed"})
    monkeypatch.chdir(tmp_path)
    run("export", "freitag", "kratzen.csv")
    written = tmp_path / f"{club.get()['id']}-freitag-ledger.csv"
    assert written.read_bytes() == download(club, "/kratzen/freitag/ledger.csv")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2026-2027", "stand.pdf"], "There is no file “stand.pdf”"),
        (["1999", "kas.csv"], "no such season"),
        (["2026-2027", "kas.csv", "--as-of", "999"], "no such moment"),
        (["2026-2027", "kas.csv", "--as-of", "2026-10-26"], "with its zone"),
        (["2026-2027", "bulletin-1.csv", "--through", SEPTEMBER], "does not apply"),
        (["2026-2027", "kas.csv", "-o", "no/such/folder.csv"], "Cannot write"),
    ],
)
def test_export_names_what_is_wrong(run, season, arguments, cause):
    result = run("export", *arguments)
    assert result.exit_code
    assert cause in result.stderr


def words(result):
    return [" ".join(line.split()) for line in result.output.splitlines()]


def test_replay_prints_a_sheet_as_it_was_before_a_correction(run, season):
    sheet = draw(season, OCTOBER)
    sheet.post("/deals", {"contract": "vragen", "players": [1, 3], "tricks": 9})
    position = sheet.post("/deals", {"contract": "dames", "caught": [{"member": 2, "dames": 4}]})["position"]
    season.post("/corrections", {"action": "void_line", "boompje": 1, "line": 1, "reason": "Dubbel"})
    then = words(run("replay", "2026-2027", "--boompje", 1, "--as-of", position))
    assert then[5].startswith("2 2 Voor de dames 7 DDDD -15 7 1")
    assert f"Hash {season.get(as_of=position)['hash']}" in then
    assert "Total 4 -12 4 4" in words(run("replay", "2026-2027", "--boompje", 1))


def test_replay_prints_the_standings(run, played):
    assert "1 2 Speler 2 12.33 2 2 0 6 6.33" in words(run("replay", "2026-2027"))
    assert "1 1 Speler 1 10 1 1 0 10" in words(run("replay", "2026-2027", "--through", SEPTEMBER))
