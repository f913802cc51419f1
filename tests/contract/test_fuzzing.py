from tests.contract import snapshots
from tests.contract.fuzzing import Fuzzer
from tests.support.server import Server


def test_generated_and_careless_requests_get_no_500_and_only_answers_that_the_document_describes(tmp_path):
    url = f"sqlite:///{tmp_path / 'boompje.db'}"
    snapshots.restore(url)
    with Server(url) as server:
        fuzzer = Fuzzer(server, examples=3, slips=8, seed=1)
        fuzzer.run()
    assert not fuzzer.faults, "\n\n".join(fuzzer.faults.values())
    assert not fuzzer.never_succeeded, "add these to the tour"
