"""The double-click, with the real scripts, venv and pip, around a tiny program that needs no network."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
STARTER = "Start Boompje.command"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
from pathlib import Path
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    with ZipFile(Path(folder, name := "tiny-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("tiny.pth", str(Path.cwd()))
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/entry_points.txt", "[console_scripts]\\nboompje = tiny:main")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    return name
"""


def start(folder, **pip):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))}
    python = Path(sys.executable).resolve().parent
    own = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "no_proxy": "*", "PATH": f"{python}:/usr/bin:/bin"}
    return subprocess.run(["sh", folder / STARTER], env=inherited | own | pip, capture_output=True, text=True)


def serves(folder):
    started = start(folder)
    assert started.stdout == f"serving from {folder}\n", started.stderr
    return started


@pytest.fixture(scope="module")
def first_started(tmp_path_factory):
    """From a ZIP file that kept no run bits. Gives the folder, and a copy of it to go back to."""
    folder = tmp_path_factory.mktemp("starter").resolve() / "De Troef"
    (folder / "scripts").mkdir(parents=True)
    for name in (STARTER, "scripts/run", "scripts/environment", "scripts/environment.py"):
        shutil.copyfile(ROOT / name, folder / name)
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "requirements.lock").touch()
    (folder / "tiny.py").write_text("import os\ndef main(): print('serving from', os.path.dirname(__file__))")
    serves(folder)
    return folder, shutil.copytree(folder, folder.with_name("copy"), symlinks=True)


@pytest.fixture
def folder(first_started):
    folder, copy = first_started
    shutil.rmtree(folder, ignore_errors=True)
    return shutil.copytree(copy, folder, symlinks=True)


def test_a_second_start_sets_nothing_up_and_can_be_a_double_click(folder):
    assert serves(folder).stderr == ""
    assert os.access(folder / STARTER, os.X_OK)


def test_it_starts_although_python_skips_the_pth_file(folder):
    [hidden] = folder.glob(".venv/lib/*/site-packages/tiny.pth")
    hidden.unlink()
    assert serves(folder).stderr == ""


def test_a_venv_whose_python_was_removed_is_made_anew(folder):
    for link in folder.glob(".venv/bin/python*"):
        link.unlink()
        link.symlink_to(folder / "uninstalled")
    serves(folder)


def test_a_venv_whose_folder_moved_is_made_anew(folder, tmp_path):
    serves(moved := folder.rename(tmp_path.resolve() / "moved"))
    assert subprocess.run([moved / ".venv/bin/pip", "--version"], capture_output=True).returncode == 0
    assert not (moved / ".venv-before").exists()


def test_without_internet_it_says_so_and_a_moved_folder_can_be_moved_back(folder, tmp_path):
    moved = folder.rename(tmp_path / "moved")
    (moved / "requirements.lock").write_text("library==1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        failed = start(moved, PIP_NO_INDEX="0", PIP_INDEX_URL=index, PIP_RETRIES="1")
    assert failed.returncode == 1
    assert failed.stderr.endswith("Check the internet connection, and try again.\n")
    (moved / "requirements.lock").write_text("")
    assert serves(moved.rename(folder)).stderr == ""


@pytest.mark.parametrize("offered", ["library-1-cp27-cp27m-win32.whl", "library-1.zip"])
def test_a_missing_wheel_is_not_blamed_on_the_internet(folder, tmp_path, offered):
    with ZipFile(tmp_path / offered, "w") as source:
        source.writestr("library-1/pyproject.toml", PROJECT)
        source.writestr("library-1/backend.py", "raise SystemExit('a compiler is needed')")
    (folder / "requirements.lock").write_text("library==1")
    failed = start(folder, PIP_FIND_LINKS=str(tmp_path))
    assert failed.returncode == 1
    assert "not ready-made for this Python" in failed.stderr
    assert "Check the internet" not in failed.stderr
    assert not (folder / ".venv").exists()  # so that the Python that it asks for is taken
