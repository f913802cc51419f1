"""A client made from the OpenAPI document alone, by openapi-typescript."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import HOST_TOKEN

PROJECT = Path(__file__).parent / "typescript"
MANUAL = (Path(__file__).parents[2] / "docs/api/conventions.md").read_text(encoding="utf-8")


@pytest.mark.skipif(not (PROJECT / "node_modules").is_dir(), reason=f"`npm ci` has not been run in {PROJECT}")
def test_a_typescript_client_compiles_under_strict_and_plays_a_boompje(server, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "node_modules").symlink_to(PROJECT / "node_modules")
    (tmp_path / "openapi.json").write_bytes(server.http.get("/openapi.json").content)
    shutil.copy(PROJECT / "play.mts", tmp_path)
    run(*re.search("npx (openapi-typescript .*)", MANUAL).expand(r"node_modules/.bin/\1").split())
    run("node_modules/.bin/tsc", "--strict", "--module", "nodenext", "--target", "es2022", "play.mts")

    # Each vragen is worth 2: An makes it ten times with Bert, and five times with Cis. Dré catches all four dames.
    assert json.loads(run("node", "play.mjs", server.url, HOST_TOKEN)) == {
        "refused": "tricks",
        "status": "finished",
        "scores": [30 + 4, 10 + 4, -10 + 4, -30 - 12],
        "standings": [["An", 10], ["Bert", 6], ["Cis", 3], ["Dré", 1]],
        "contracts": ["vragen"] * 15 + ["dames"],
    }


def test_the_lock_file_names_no_registry():
    packages = json.loads((PROJECT / "package-lock.json").read_text())["packages"]
    assert [
        name for name, package in packages.items() if name and ("resolved" in package or "integrity" not in package)
    ] == []
