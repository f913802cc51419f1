import json
import logging
import sys
import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from api.server.logs import JsonFormatter
from tests.support.client import Client, found_club
from tests.support.server import HOST_TOKEN, Server

ONE_OFF = {"Connection": "close"}  # so that any worker may take the next request


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('observed') / 'boompje.db'}", "--workers", "2") as running:
        found_club(Client(running.http), members=1)
        yield running


@pytest.fixture
def club(server):
    return Client(server.http, "/v1/clubs/de-troef")


def log(server):
    _greeting, *lines = server.output.splitlines()
    return list(map(json.loads, lines))


def logged(server, response):
    [line] = [line for line in log(server) if line.get("request_id") == response.headers["x-request-id"]]
    return line


def test_a_request_is_one_json_line_under_the_id_that_its_answer_carries(server, club):
    line = logged(server, club.send("GET", "/members/7"))
    assert (line["method"], line["route"], line["status"]) == ("GET", "/v1/clubs/{club}/members/{member}", 404)
    assert logged(server, server.http.get("/v1/nowhere"))["route"] == "unmatched"


def test_the_id_of_a_proxy_is_kept_if_it_is_plain(club):
    assert club.send("GET", headers={"X-Request-ID": "proxy-17"}).headers["x-request-id"] == "proxy-17"
    assert club.send("GET", headers={"X-Request-ID": "bpj_x.y"}).headers["x-request-id"].isalnum()


def test_no_token_pass_or_name_reaches_the_log_or_the_metrics(server, club):
    board = club.as_role("board")
    board.post("/members", {"name": "Geheim Agent"}, headers={"Idempotency-Key": "geheim"})
    for address in ("/v1/clubs/de-troef?pass=geheim", "/v1/clubs/geheim/members", "/geheim", f"/v1/{board.token}"):
        server.http.get(address, headers={"Authorization": "Bearer geheim", "Cookie": "token=geheim"})
    seen = server.output + Client(server.http).send("GET", "/metrics").text
    for secret in (HOST_TOKEN, board.token.rpartition(".")[2], "geheim"):
        assert secret.lower() not in seen.lower()


def test_a_token_that_an_exception_quotes_is_left_out():
    try:
        raise ValueError("bpj_club.de-troef.1f." + "s3cret")
    except ValueError:
        record = logging.LogRecord("boompje", logging.ERROR, "", 0, "unexpected failure", (), sys.exc_info())
    exception = json.loads(JsonFormatter().format(record))["exception"]
    assert exception.endswith("ValueError: [token]")


def test_metrics_are_for_the_host_alone(server, club):
    tokens = (None, "a-guess", club.as_role("board").token, HOST_TOKEN)
    statuses = [Client(server.http, token=token).send("GET", "/metrics").status_code for token in tokens]
    assert statuses == [401, 401, 403, 200]


def test_every_worker_reports_the_requests_of_all(server, club):
    workers, requests, deadline = set(), 0, time.monotonic() + 120  # the second may still be starting
    while len(workers) < 2:
        assert time.monotonic() < deadline, "one worker took every request"
        workers.add(logged(server, club.send("GET", "/tokens", headers=ONE_OFF))["worker"])
        requests += 1
        time.sleep(0.05)

    labels = {"method": "GET", "route": "/v1/clubs/{club}/tokens", "status": "200"}
    for _ in range(6):
        families = text_string_to_metric_families(Client(server.http).send("GET", "/metrics", headers=ONE_OFF).text)
        assert [sample.value for family in families for sample in family.samples if sample.labels == labels] == [
            requests
        ]
