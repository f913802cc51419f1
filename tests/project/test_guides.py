"""The manual is true: its commands run against the demo and print what it says."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts import error_codes
from tests.support.server import HOST_TOKEN, Server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [page for page in (ROOT / "docs" / "api").glob("*.md") if "```text" in page.read_text(encoding="utf-8")]
STEP = re.compile(r"```sh\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)
BETWEEN_STEPS = "-- next step --\n"


needs_curl = pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="curl and jq were not found")


def check_commands(text, url, token, folder):
    steps = STEP.findall(text)
    script = f"printf %s '{BETWEEN_STEPS}'\n".join(commands for commands, _ in steps)
    variables = os.environ | {"URL": url, "TOKEN": token, "no_proxy": "*"}
    run = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], env=variables, cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stdout + run.stderr
    shown = [(printed, said) for printed, (_, said) in zip(run.stdout.split(BETWEEN_STEPS), steps, strict=True) if said]
    assert shown
    assert [printed for printed, _ in shown] == [said for _, said in shown]


@needs_curl
@pytest.mark.parametrize("page", sorted(WITH_EXAMPLES), ids=lambda page: page.name)
def test_a_pages_commands_print_what_it_says(page, tmp_path):
    with Server("sqlite:///unused", "--demo") as server:
        check_commands(page.read_text(encoding="utf-8"), server.url, server.demo_token, tmp_path)


@needs_curl
def test_the_readme_leads_from_an_empty_database_to_the_standings(tmp_path):
    after_first_screen = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## ")[2]
    with Server(f"sqlite:///{tmp_path / 'boompje.db'}") as server:
        check_commands(after_first_screen, server.url, HOST_TOKEN, tmp_path)


def test_the_errors_page_lists_every_code():
    assert error_codes.PAGE.read_text(encoding="utf-8") == error_codes.page(), "run scripts/error_codes.py"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(link)] == []
