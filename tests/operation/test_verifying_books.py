"""`boompje verify` on seasons and games that were played over HTTP."""

import json
from hashlib import sha256
from uuid import UUID

import pytest

from tests.support.client import found_club
from tests.support.storage import alter_event, command, running_app, sql, stored_events, stream_id

SEASON = "clubs/de-troef/seasons/2026-2027"


@pytest.fixture
def club(database_url):
    with running_app(database_url) as host:
        yield found_club(host, members=5)


def seal_again(url, name):
    """What a careful forger does to the last event, so that only the rules can show it."""
    *_, (_, _, before), (position, topic, state) = stored_events(url, name)
    heading = f"{json.loads(before)['hash']}\n{UUID(stream_id(name))}\n{position}\n{topic}\n"
    alter_event(url, name, position, state[9:73], sha256(heading.encode() + state[75:]).hexdigest().encode())


def test_a_deal_changed_behind_the_triggers_back_is_found_and_named(club, database_url):
    club.post("/seasons", {"id": "2026-2027", "start_year": 2026})
    season = club.at("/seasons/2026-2027")
    season.post("/days/2026-09-28/rounds", {"tables": [[1, 2, 3, 4]]})
    deals = [
        season.post("/boompjes/1/deals", {"contract": "vragen", "players": [1, 3], "tricks": tricks})
        for tricks in (8, 7, 10)
    ]
    assert command(database_url, "verify").exit_code == 0

    alter_event(database_url, SEASON, deals[1]["position"], b'"tricks":7', b'"tricks":9')

    result = command(database_url, "verify")
    assert result.exit_code == 1
    assert result.stdout == f"Damaged: {SEASON}, event {deals[1]['position']}: it does not match its hash\n"

    sql(database_url, "DELETE FROM stored_events WHERE originator_id = ?", stream_id(SEASON))
    assert command(database_url, "verify").stdout == f"Damaged: {SEASON}, event 1: it is missing\n"


@pytest.mark.parametrize(
    ("game", "deal"),
    [
        ("kratzen", {"outcome": "played", "kratzer": 1, "won": [1, 2], "lost": []}),
        ("boston", {"contract": "demande_acceptee", "players": [1, 2], "tricks": 9}),
    ],
)
def test_a_game_that_does_not_sum_to_zero_is_damage_even_with_a_good_hash(club, database_url, game, deal):
    name = f"clubs/de-troef/{game}/avond"
    club.post(f"/{game}", {"id": "avond", "players": [1, 2, 3, 4]})
    club.post(f"/{game}/avond/deals", deal)
    assert command(database_url, "verify").exit_code == 0

    alter_event(database_url, name, 2, b"[1,2]", b"[1,5]")  # what member 5 wins goes to nobody at the table
    seal_again(database_url, name)

    result = command(database_url, "verify")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"Damaged: {name}, event 2: after line 1, balances and pot sum to -")
