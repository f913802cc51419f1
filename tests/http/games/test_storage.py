from random import Random

import pytest

from service.topics.games import BOSTON, KRATZEN
from tests.golden import stream_rows
from tests.http.games.steps import A, B, C, D, balances, boston, correct, kratzen, random_bid, random_play
from tests.support.client import Client, found_club
from tests.support.server import Server


@pytest.mark.parametrize(
    ("kind", "expected"),
    [(KRATZEN, {A: -485, B: 250, C: -550, D: 780}), (BOSTON, {A: -148, B: 436, C: -148, D: -140})],
    ids=["kratzen", "boston"],
)
def test_a_stored_game_still_comes_to_its_balances(kind, expected):
    assert kind.evolve(None, [kind.mapper.to_domain_event(row) for row in stream_rows(kind)]).balances() == expected


def test_500_deals_of_kratzen_and_an_evening_of_boston_survive_a_restart(database_url):
    random, seats = Random(500), [A, B, C, D]
    with Server(database_url) as server:
        club = found_club(Client(server.http), members=4)
        games = [
            kratzen(club, *(random_play(random, seats) for _ in range(500))),
            boston(club, *(random_bid(random, seats) for _ in range(20))),
        ]
        for game in games:
            correct(game, "void_line", line=2)
            game.post("/payments", game.post("/finish", {})["transfers"][0])

        def everything():
            return [(game.get(), game.get("/lines"), game.get(as_of=10)) for game in games]

        before = everything()
        server.restart()
        assert everything() == before
    assert [(len(listed["lines"]), sum(balances(ledger).values())) for ledger, listed, _ in before] == [
        (499, 0),
        (19, 0),
    ]
