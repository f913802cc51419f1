"""Stops a worker promptly on a signal, and also when its parent process dies."""

import multiprocessing
import signal
import threading
from types import FrameType

from litestar import Litestar


def announce_stop_signals(app: Litestar) -> None:
    """uvicorn waits for open answers before it tells the app to stop, and a live stream has no end of its own."""
    for number in (signal.SIGINT, signal.SIGTERM):
        _also_set(app.state.stopping, number)
    # Closing the window is how a laptop's server is stopped, and must leave time for the last backup.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def stop_with_parent() -> None:
    """The workers of a server that was killed would otherwise keep its port."""
    if parent := multiprocessing.parent_process():

        def wait() -> None:
            parent.join()
            signal.raise_signal(signal.SIGTERM)

        threading.Thread(target=wait, daemon=True).start()


def _also_set(stopping: threading.Event, number: signal.Signals) -> None:
    before = signal.getsignal(number)

    def handle(number: int, frame: FrameType | None) -> None:
        stopping.set()
        if callable(before):
            before(number, frame)

    signal.signal(number, handle)
