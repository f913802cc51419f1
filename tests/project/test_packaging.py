"""Boompje as a user gets it: installed in an environment of its own, away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


def uv(*arguments):
    done = subprocess.run([sys.executable, "-m", "uv", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("boompje-*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


def systems_python():
    """If it is new enough. It may lack years of fixes, and a host will use it all the same."""
    python, check = Path("/usr/bin/python3"), "import sys; sys.exit(sys.version_info < (3, 11))"
    return python if python.exists() and subprocess.run([python, "-c", check]).returncode == 0 else sys.executable


@pytest.mark.parametrize(
    ("source", "python"), [(wheel, systems_python()), (git_url, sys.executable)], ids=["wheel", "git"]
)
def test_an_installed_boompje_serves_the_demo(source, python, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    programs = tmp_path / "environment" / "bin"
    uv("venv", "--python", python, programs.parent)
    uv("pip", "install", "--python", programs / "python", "--constraints", ROOT / "requirements.lock", source(tmp_path))
    own_database = tmp_path / "untouched.db"

    with Server(f"sqlite:///{own_database}", "--demo", command=[programs / "boompje"], cwd=tmp_path) as server:
        board = Client(server.http, "/v1/clubs/de-troef", server.demo_token)
        assert board.get("/seasons/2026-2027/standings")["standings"][0]["rank"] == 1
        # Templates, catalogues and the API's page are files that a wheel could have left out.
        for address in ("/sign-in", "/docs/swagger-ui.css"):
            assert server.http.get(address, headers={"Accept-Language": "nl"}).status_code == 200

    assert not own_database.exists()


@pytest.mark.parametrize("system", ["pc-windows-msvc", "apple-darwin"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_every_library_has_a_wheel_for_the_python_that_the_starter_recommends(tmp_path, processor, system):
    platform = ["--python-platform", f"{processor}-{system}", "--python-version", "3.13", "--only-binary", ":all:"]
    uv("pip", "install", "--dry-run", "--no-deps", *platform, "--target", tmp_path, "-r", ROOT / "requirements.lock")
