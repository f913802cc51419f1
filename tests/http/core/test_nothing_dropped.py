"""No part of a request is lost in silence."""

import pytest

JSON = {"Content-Type": "application/json"}


def test_every_type_that_is_asked_for_is_listed(club):
    club.post("/tokens", {"role": "reader", "label": "Zaal"})
    events = club.get("/events", type=["member.added", "token.issued"])["events"]
    assert {event["type"] for event in events} == {"member.added", "token.issued"}


def test_a_parameter_that_holds_one_value_takes_no_second(club):
    assert club.refused("GET", "/events", after=[1, 5]) == (400, "given_twice")
    assert club.get("/events", after=[5, 5]) == club.get("/events", after=5)
    assert club.refused("POST", "/members", {"name": "Rita"}, dry_run=["true", "false"]) == (400, "given_twice")


def test_a_column_has_one_meaning(club):
    twice = ["Wie=name", "Wie=ignore"]
    assert club.refused("POST", "/imports/members", b"Wie\nRita\n", columns=twice) == (400, "given_twice")


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("/members", b'{"name": "Rita", "n\\u0061me": "Frans"}', "name"),
        ("/seasons", b'{"id": "s", "start_year": 2026, "rules": {"rounds": 2, "rounds": 3}}', "rounds"),
    ],
)
def test_a_json_key_takes_no_second_value(club, path, body, field):
    problem = club.expect(400, "POST", path, body, headers=JSON)
    assert (problem["code"], problem["field"]) == ("given_twice", field)


def test_a_body_that_was_lost_on_its_way_is_not_an_empty_one(club):
    assert club.refused("PATCH", "", b"", headers=JSON | {"Content-Length": "17"}) == (400, "bad_request")
