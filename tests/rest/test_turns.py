import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from api.rest import turns


def run(*writes):
    async def together():
        with closing(turns.Turns(on_sqlite=True)) as lanes:
            return await asyncio.gather(*(lanes.run("a season", write) for write in writes))

    with ThreadPoolExecutor(1) as elsewhere:  # a browser test may have a loop running in this thread
        return elsewhere.submit(asyncio.run, together()).result()


def test_writes_to_one_stream_share_one_thread(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 60)
    assert len(set(run(*[threading.get_ident] * 20))) == 1


def test_a_write_behind_one_that_hangs_goes_ahead_and_runs_once(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    released, runs = threading.Event(), []

    def second():
        runs.append(1)
        released.set()

    assert run(lambda: released.wait(60), second) == [True, None]
    assert runs == [1]
