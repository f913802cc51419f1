"""Makes .venv from a lock file, unless it already holds that one. Usage: python scripts/environment.py LOCK_FILE"""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BEFORE = ROOT / ".venv-before"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Compiling every module of every package would take as long as all the rest.
INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"]

# What pip says. Without a connection it also finds no distribution, so that is asked first.
OFFLINE = re.compile(
    r"Retrying \(|Could not fetch URL|Connection ?Error|connection-failed|timed out|incomplete-download"
)
NO_WHEEL = re.compile(r"No matching distribution|Failed (building|to build)|subprocess-exited-with-error")


class StepFailed(Exception):
    """Holds what the command said."""


def step(title: str, *command: object) -> None:
    """Prints a dot for each second, and what the command said only if it fails."""
    print(title, end=" ", file=sys.stderr, flush=True)
    with TemporaryFile() as said, subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=said, stderr=said) as run:
        while run.returncode is None:
            try:
                run.wait(1)
            except subprocess.TimeoutExpired:
                print(".", end="", file=sys.stderr, flush=True)
        if run.returncode:
            said.seek(0)
            raise StepFailed(said.read().decode(errors="replace"))
    print(" done", file=sys.stderr)


def runs() -> bool:
    """Not once its Python was removed, or replaced by another version, which looks for its libraries elsewhere."""
    with suppress(OSError):
        return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0
    return False


def was_made_here() -> bool:
    """The programs in it name the folder that it was made in."""
    with suppress(OSError):
        return f" {VENV}\n" in (VENV / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    return False


def fill(lock: str, anew: bool) -> None:
    steps = [
        ("Fetching the libraries", PYTHON, *INSTALL, "--requirement", lock),
        ("Installing Boompje", PYTHON, *INSTALL, "--editable", "."),
    ]
    if anew:
        # This may be running from the .venv that is about to go.
        python = Path(sys.executable).resolve() if Path(sys.prefix) == VENV else sys.executable
        steps.insert(0, ("Making room in .venv", python, "-m", "venv", VENV))
        shutil.rmtree(BEFORE, ignore_errors=True)
        if VENV.exists():
            VENV.rename(BEFORE)
    for number, (title, *command) in enumerate(steps, 1):
        step(f"[{number}/{len(steps)}] {title}", *command)


def recover(said: str, anew: bool) -> str:
    """Leaves .venv so that the advice that it returns will work."""
    if anew:
        shutil.rmtree(VENV, ignore_errors=True)
        with suppress(OSError):
            BEFORE.rename(VENV)  # a folder that was moved can then be moved back, where there is no internet
    if OFFLINE.search(said):
        return "Check the internet connection, and try again."
    if NO_WHEEL.search(said):
        shutil.rmtree(VENV, ignore_errors=True)  # or the next start would keep this Python
        return (
            "One of Boompje's libraries is not ready-made for this Python on this computer, as the lines above say.\n"
            "Install the 64-bit Python 3.13 from https://www.python.org/downloads/ and try again."
        )
    return "Boompje could not be set up. The lines above say why."


def install(lock: str) -> None:
    stamp = VENV / f"{lock}.installed"
    wanted = sha256((ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    usable = runs()
    if usable and stamp.exists() and stamp.read_text(errors="replace") == wanted:
        return
    print("Setting Boompje up. This needs the internet, takes about a minute, and happens once.", file=sys.stderr)
    anew = not (usable and was_made_here())
    try:
        fill(lock, anew)
    except StepFailed as said:
        sys.exit(f" failed\n\n{said}\n{recover(str(said), anew)}")
    stamp.write_text(wanted)
    shutil.rmtree(BEFORE, ignore_errors=True)


if __name__ == "__main__":
    install(sys.argv[1])
