"""The manual is true: its commands run against the demo and print what it says."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from scripts import error_codes
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [page for page in (ROOT / "docs" / "api").glob("*.md") if "```text" in page.read_text(encoding="utf-8")]
STEP = re.compile(r"```sh\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)
BETWEEN_STEPS = "-- next step --\n"


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="curl and jq were not found")
@pytest.mark.parametrize("page", sorted(WITH_EXAMPLES), ids=lambda page: page.name)
def test_a_pages_commands_print_what_it_says(page, tmp_path):
    steps = STEP.findall(page.read_text(encoding="utf-8"))
    script = f"printf %s '{BETWEEN_STEPS}'\n".join(commands for commands, _ in steps)
    with Server("sqlite:///unused", "--demo") as server:
        variables = os.environ | {"URL": server.url, "TOKEN": server.demo_token, "no_proxy": "*"}
        run = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", script],
            env=variables,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )
    assert run.returncode == 0, run.stdout + run.stderr
    shown = [(printed, said) for printed, (_, said) in zip(run.stdout.split(BETWEEN_STEPS), steps, strict=True) if said]
    assert shown
    assert [printed for printed, _ in shown] == [said for _, said in shown]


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
