"""The real `boompje` command, as a process on loopback."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx

HOST_TOKEN = "a-host-token-for-tests-only"
BOOMPJE = [sys.executable, "-m", "api.cli"]


def boompje_after(preparation):
    """The command, in a process that first runs some Python. It holds for a server with one worker."""
    return [sys.executable, "-c", f"{preparation}\nfrom api.cli.main import main\nmain()"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(database_url, admin_token=HOST_TOKEN):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return inherited | {"BOOMPJE_DATABASE_URL": database_url, "BOOMPJE_ADMIN_TOKEN": admin_token or ""}


def boompje(database_url, *arguments):
    command = [*BOOMPJE, *map(str, arguments)]
    return subprocess.run(command, env=environment(database_url), capture_output=True, text=True, timeout=120)


class Server:
    def __init__(self, database_url, *flags, admin_token=HOST_TOKEN, command=BOOMPJE, cwd=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), *flags]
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
            self.process = subprocess.Popen(self.command, env=self.environment, cwd=self.cwd, stdout=log, stderr=log)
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
            self.process.wait(30)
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
