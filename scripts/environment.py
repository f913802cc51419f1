"""Makes .venv from a lock file, unless it already holds that one. Usage: python scripts/environment.py LOCK_FILE"""

import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
# Compiling every module of every package would take as long as all the rest.
INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"]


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
            sys.exit(
                f" failed\n\n{said.read().decode(errors='replace')}\nCheck the internet connection, and try again."
            )
    print(" done", file=sys.stderr)


def install(lock: str) -> None:
    stamp = VENV / f"{lock}.installed"
    wanted = sha256((ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text(errors="replace") == wanted:
        return
    print("Setting Boompje up. This needs the internet, takes about a minute, and happens once.", file=sys.stderr)
    new = [] if any(PROGRAMS.glob("pip*")) else [("Making room in .venv", sys.executable, "-m", "venv", VENV)]
    steps = [
        *new,
        ("Fetching the libraries", PROGRAMS / "python", *INSTALL, "--requirement", lock),
        ("Installing Boompje", PROGRAMS / "python", *INSTALL, "--editable", "."),
    ]
    for number, (title, *command) in enumerate(steps, 1):
        step(f"[{number}/{len(steps)}] {title}", *command)
    stamp.write_text(wanted)


if __name__ == "__main__":
    install(sys.argv[1])
