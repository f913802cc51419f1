"""`boompje` in a process of its own, forked from one that has imported everything: it starts in a tenth of the time."""

import multiprocessing
import os
import subprocess
import sys

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, "tests.support.preloaded"])


def _run(arguments, environment, log):
    from api.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.stdin = None  # uvicorn would hand it to its workers, and a forked process has none to hand on
    main(arguments)


class Forked:
    """Used as a `subprocess.Popen`. What it prints is added to `log`."""

    def __init__(self, arguments, environment, log):
        self.args = arguments
        self._process = _FORKS.Process(target=_run, args=(arguments, environment, log))
        self._process.start()
        self.pid, self.terminate, self.kill = self._process.pid, self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()
