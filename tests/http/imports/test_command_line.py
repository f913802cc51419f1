from click.testing import CliRunner

from api.cli.main import main
from service.core.runtime import Runtime
from service.core.settings import Settings
from tests.http.imports.files import MEMBERS, SCORES, STANDINGS, as_csv, as_xlsx, changed, standings, with_column
from tests.support.apps import serving
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN


def test_the_command_line_imports_shows_its_progress_and_lists_every_problem(tmp_path):
    url = f"sqlite:///{tmp_path / 'boompje.db'}"

    def run(*arguments, file, **environment):
        return CliRunner().invoke(main, ["import", *arguments, "-"], file, {"BOOMPJE_DATABASE_URL": url, **environment})

    with serving(Runtime.open(Settings(url, HOST_TOKEN))) as http:
        club = found_club(Client(http), members=0)
        club.post("/seasons", {"id": "s", "start_year": 2026})
        season, sheets = club.at("/seasons/s"), ("sheets", "de-troef", "s", "--dames", "paid")

        refused = run(*sheets, file=as_csv(SCORES))
        assert (refused.exit_code, refused.stderr.count("No member is called")) == (1, 8)  # one for each name
        assert run("members", "de-troef", file=as_xlsx(MEMBERS)).stdout == "8 new members.\n"
        assert "nothing was stored" in run(*sheets, "--dry-run", file=as_csv(SCORES)).stdout
        chosen = ("--dry-run", "--column", "Wie=name", "--name", "Zotje=1")
        assert "“Wie”: name" in run(*sheets, *chosen, file=as_csv(changed(SCORES, D1="Wie", D2="Zotje"))).stdout
        assert standings(season) == {}
        done = run(*sheets, file=as_csv(SCORES), FORCE_COLOR="1", TERM="xterm")
        assert done.stdout == "3 finished boompjes.\n€1.60 paid for dames.\n"
        assert "Checking and storing" in done.stderr
        assert standings(season) == STANDINGS

        moved = as_csv(with_column(SCORES, "datum", lambda _: "23/11/2026"))
        asked = run(*sheets, file=moved)
        assert (asked.exit_code, standings(season)) == (1, STANDINGS)
        assert "they count twice" in asked.stderr
        for said in (asked.stderr, run(*sheets, "--dry-run", file=moved).stdout):
            assert said.endswith("add --accept same_results\n")
        assert run(*sheets, "--accept", "same_results", file=moved).exit_code == 0
        assert standings(season)[1][1] == 2 * STANDINGS[1][1]
