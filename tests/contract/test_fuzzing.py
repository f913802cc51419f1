from tests.contract.fuzzing import Fuzzer
from tests.contract.releases import RELEASES
from tests.contract.slips import Request
from tests.support.mail import PostOffice
from tests.support.server import Server


def test_generated_and_careless_requests_get_no_500_and_only_answers_that_the_document_describes(tmp_path):
    url = f"sqlite:///{tmp_path / 'boompje.db'}"
    RELEASES[-1].restore(url)
    with PostOffice() as post, post.serves(Server(url)) as server:
        fuzzer = Fuzzer(server, server.http.get("/openapi.json").json(), examples=3, slips=8, seed=1)
        fuzzer.run()
    assert not fuzzer.faults, "\n\n".join(fuzzer.faults.values())
    assert not fuzzer.never_succeeded, "add these to the tour"


def test_an_answer_of_another_status_type_or_shape_than_the_document_says_is_a_fault(server, visitor):
    document, members = visitor.get("/openapi.json"), "/v1/clubs/{club}/members"
    one, listed = (document["paths"][path]["get"]["responses"] for path in (f"{members}/{{member}}", members))
    del one["404"]
    one["200"]["content"]["application/json"]["schema"] = {"type": "array"}
    listed["200"]["content"] = {"text/csv": {"schema": {"type": "string"}}}
    fuzzer = Fuzzer(server, document, examples=0, slips=0, seed=1)
    fuzzer.send(Request("GET", members, {"club": "de-troef"}))
    for member in (1, 999):
        fuzzer.send(Request("GET", f"{members}/{{member}}", {"club": "de-troef", "member": member}))
    assert {title for _, _, title in fuzzer.faults} >= {
        "Undocumented status code",
        "Undocumented Content-Type",
        "Response violates schema",
    }
