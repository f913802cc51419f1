"""Starting the programs that Boompje is measured against."""

import statistics
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.speed.load import milliseconds, request
from tests.support.server import Server

PYSKAT = "pyskat==0.3.0.post1"


def _uvicorn(python, module, folder, variables):
    server = Server("", cwd=folder)
    server.command = [python, "-m", "uvicorn", "--factory", f"{module}:create_app", "--port", str(server.port)]
    server.command += ["--app-dir", Path(__file__).parent, "--no-access-log", "--log-level", "warning"]
    server.environment |= variables
    return server


def bare_server(database_url, folder):
    url = urlsplit(database_url)
    variables = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": url.path[1:]}
    if url.scheme != "sqlite":
        variables = {
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_DBNAME": url.path[1:],
            "POSTGRES_HOST": url.hostname,
            "POSTGRES_PORT": str(url.port),
            "POSTGRES_USER": url.username,
            "POSTGRES_PASSWORD": "unused",
        }
    return _uvicorn(sys.executable, "bare", folder, variables)


def pyskat_milliseconds(folder):
    uv, python = [sys.executable, "-m", "uv", "--quiet", "--native-tls"], folder / "pyskat" / "bin" / "python"
    subprocess.run([*uv, "venv", "--python", sys.executable, folder / "pyskat"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, PYSKAT], check=True)
    with _uvicorn(python, "skat", folder, {}) as server:
        return statistics.median(milliseconds(server.port, request("/evaluation/total"), 200) for _ in range(3))
