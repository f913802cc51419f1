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
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDES = ["play-day.md", "disputes.md", "kassier.md"]
STEP = re.compile(r"```sh\n(.*?)```(?:\s*```text\n(.*?)```)?", re.DOTALL)
BETWEEN_STEPS = "-- next step --\n"


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="curl and jq were not found")
@pytest.mark.parametrize("guide", GUIDES)
def test_a_guides_commands_print_what_it_says(guide, tmp_path):
    steps = STEP.findall((ROOT / "docs" / guide).read_text(encoding="utf-8"))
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
