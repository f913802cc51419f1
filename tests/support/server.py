"""The real `boompje` command, as a process on loopback."""

import errno
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

import httpx

from tests.support.forks import Forked

HOST_TOKEN = "a-host-token-for-tests-only"
BOOMPJE = [sys.executable, "-m", "api.cli"]

_claims = []


def boompje_after(preparation):
    """The command, in a process that first runs some Python. It holds for a server with one worker."""
    return [sys.executable, "-c", f"{preparation}\nfrom api.cli.main import main\nmain()"]


def free_port():
    """A port that stays free, also while its server restarts.

    It is below those that the system hands out. Test processes leave it to whoever holds the UDP port of that number.
    """
    while True:
        address, claim = ("127.0.0.1", SystemRandom().randrange(20_000, 32_000)), socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(address)
            with socket.socket() as probe:
                probe.bind(address)
        except OSError as error:
            claim.close()
            if error.errno != errno.EADDRINUSE:
                raise
        else:
            _claims.append(claim)
            return address[1]


def environment(database_url, admin_token=HOST_TOKEN):
    left_out = "PYTHONDONTWRITEBYTECODE", "BOOMPJE_SMTP_URL"  # no test may reach a developer's own mail server
    inherited = {name: value for name, value in os.environ.items() if name not in left_out}
    return inherited | {"BOOMPJE_DATABASE_URL": database_url, "BOOMPJE_ADMIN_TOKEN": admin_token or ""}


def boompje(database_url, *arguments):
    command = [*BOOMPJE, *map(str, arguments)]
    return subprocess.run(command, env=environment(database_url), capture_output=True, text=True, timeout=120)


class Server:
    """Under pytest it is forked, unless it is given a `command`. `command=BOOMPJE` starts it as a user does."""

    may_fork = False

    def __init__(self, database_url, *flags, admin_token=HOST_TOKEN, command=None, cwd=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["serve", "--port", str(self.port), *flags]
        self.command = [*(command or BOOMPJE), *self.arguments]
        self.forked = self.may_fork and not command and not cwd
        self.environment = environment(database_url, admin_token)
        self.cwd = cwd
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory()
        self.log = Path(self.folder.name, "log")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()
        self.folder.cleanup()

    @property
    def output(self):
        return self.log.read_text()

    @property
    def demo_token(self):
        return re.search(r"Board token: (\S+)", self.output)[1]

    def start(self):
        with self.log.open("w") as log:
            self.process = (
                Forked(self.arguments, self.environment, self.log)
                if self.forked
                else subprocess.Popen(self.command, env=self.environment, cwd=self.cwd, stdout=log, stderr=log)
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                if self.http.get("/health").status_code == 200:
                    return
            time.sleep(0.05)
        self.process.kill()
        raise AssertionError(f"the server did not start:\n{self.output}")

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(180)  # it first makes the backup that is owed, also of a benchmark's million events
        finally:
            self.process.kill()

    def wait_for_output(self, text, times=1):
        deadline = time.monotonic() + 30
        while self.output.count(text) < times:
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)

    def restart(self):
        self.stop()
        self.start()
