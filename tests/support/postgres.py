"""A throwaway PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import psycopg

from tests.support.server import free_port


def find_programs():
    """Debian keeps initdb off PATH."""
    on_path = shutil.which("initdb")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    return debian[-1].parent if debian else Path(on_path).resolve().parent if on_path else None


class Cluster:
    def __init__(self, programs, durable=False):
        self.programs = programs
        self.durable = durable
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="boompje-postgres-"))
        self.numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self.run(
            "initdb",
            "--auth=trust",
            "--username=boompje",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
            "--wal-segsize=1",
        )
        self.start()
        return self

    def copy(self, primary):
        """Start as a streaming replica of `primary`, in place of whatever this cluster held."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        source = f"--dbname={primary.url('postgres')}"
        self.run("pg_basebackup", source, "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest")
        self.start()

    def promote(self):
        self.run("pg_ctl", "promote", "--wait")

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -h 127.0.0.1 -c fsync={'on' if self.durable else 'off'}"
        self.run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}", f"--options={options}")

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate")

    @contextmanager
    def frozen(self):
        """As a paused machine: its connections stay open, and nothing answers."""
        server = psutil.Process(int((self.folder / "data" / "postmaster.pid").read_text().split()[0]))
        server.suspend()
        try:
            for child in server.children():
                child.suspend()
            yield
        finally:
            for process in [*server.children(), server]:
                process.resume()

    def url(self, name):
        return f"postgresql://boompje@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test{next(self.numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, program, *arguments):
        command = [self.programs / program, *arguments, f"--pgdata={self.folder / 'data'}"]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


class Pair:
    """A primary and a streaming replica, which take turns."""

    def __init__(self, programs):
        self.primary, self.replica = Cluster(programs), Cluster(programs)
        self.numbers = itertools.count(1)

    def __enter__(self):
        self.primary.__enter__()
        return self

    def __exit__(self, *_):
        self.primary.__exit__()
        self.replica.__exit__()

    def new_database(self):
        name = f"pair{next(self.numbers)}"
        with psycopg.connect(self.primary.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        hosts = ",".join(f"127.0.0.1:{one.port}" for one in (self.primary, self.replica))
        return f"postgresql://boompje@{hosts}/{name}?target_session_attrs=read-write"

    def start_replica(self):
        self.replica.copy(self.primary)

    def cut_replica_off(self):
        """It gets nothing of what the primary commits from here on."""
        with psycopg.connect(self.replica.url("postgres"), autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET primary_conninfo = ''")
            connection.execute("SELECT pg_reload_conf()")
            while connection.execute("SELECT 1 FROM pg_stat_wal_receiver").fetchall():
                time.sleep(0.01)

    def fail_over(self):
        self.primary.stop()
        self.replica.promote()
        self.primary, self.replica = self.replica, self.primary
