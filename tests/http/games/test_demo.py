import pytest

from service.core.request_context import RequestContext
from service.demo.games import build_games
from tests.support.client import found_club

pytestmark = pytest.mark.storage


def test_the_demo_has_one_game_of_each_and_the_same_every_time(host):
    request_context = RequestContext(host.http.app.state.runtime, host.token)
    ledgers = []
    for slug in ("demo-games-1", "demo-games-2"):
        club = found_club(host, slug, members=31)
        build_games(request_context, slug)
        ledgers.append([club.get("/kratzen/freitag"), club.get("/boston/samedi")])
    assert ledgers[0] == ledgers[1]
    assert [(ledger["status"], ledger["deals"]) for ledger in ledgers[0]] == [("open", 18), ("finished", 12)]
