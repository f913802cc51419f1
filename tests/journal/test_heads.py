import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from journal.errors import DatabaseAway
from journal.heads import SharedHeads


def test_a_request_never_gets_the_answer_of_a_query_that_started_before_it():
    head, started, release = [1], threading.Event(), threading.Event()

    def slow_query(_):
        seen = list(head)
        started.set()
        release.wait(10)
        return seen

    heads = SharedHeads(slow_query)
    with ThreadPoolExecutor(9) as pool:
        early = pool.submit(heads, ("season",))
        started.wait(10)
        head[0] = 2
        late = [pool.submit(heads, ("season",)) for _ in range(8)]
        release.set()
    assert (early.result(), [one.result() for one in late]) == ([1], [[2]] * 8)


def test_a_failed_query_is_not_remembered():
    outcomes = [DatabaseAway("away"), None]

    def query(_):
        if failure := outcomes.pop(0):
            raise failure
        return [7]

    heads = SharedHeads(query)
    with pytest.raises(DatabaseAway):
        heads(("season",))
    assert heads(("season",)) == [7]
