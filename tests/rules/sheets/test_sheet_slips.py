"""What is allowed on a sheet but probably a slip, and the way back from it."""

import pytest

from domain.season.calendar import close_day
from domain.season.sheets.lines import finish_early, record_deal, record_penalty
from tests.http.season.steps import column, vragen
from tests.rules.corrections.steps import correct

TROEL = {"kind": "troel_unannounced", "players": [2]}


@pytest.fixture
def boompje(club):
    return club.open_season(deals_per_boompje=2).seat([1, 2, 3, 4])[0]


def test_the_same_penalty_twice_in_one_deal_stays_on_show(boompje):
    assert boompje.warned(record_penalty, TROEL) == {}
    assert boompje.warned(record_penalty, TROEL | {"players": [3]}) == {}
    assert boompje.warned(record_penalty, TROEL) == {
        "penalty_twice": "“Troel not announced” is charged to Speler 2 twice in deal 1, on lines 1 and 3."
    }
    boompje.when(record_deal, vragen(1, 2))
    assert boompje.warned(record_penalty, TROEL) == {}
    assert column(boompje.view()["warnings"], "line") == [3]
    correct(boompje.season, "void_line", boompje=1, line=3)
    assert boompje.view()["warnings"] == []


def test_finishing_without_a_deal_says_what_it_hands_out(boompje):
    assert "each gets 5 points" in boompje.trial().warned(finish_early, reason="Tired")["no_deals"]
    assert boompje.after(record_deal, vragen(1, 2)).warned(finish_early, reason="Tired") == {}


@pytest.mark.parametrize("fix", [{"action": "void_line"}, {"action": "replace_line", "entry": TROEL}])
def test_a_boompje_left_a_deal_short_takes_it_until_its_day_is_closed(boompje, fix):
    boompje.after(record_deal, vragen(1, 2)).when(record_deal, vragen(1, 2))
    correct(boompje.season, **fix, boompje=1, line=2)
    assert boompje.view()["next_deal"] == 2
    closed = boompje.trial()
    closed.season.day().when(close_day)
    assert closed.refused(record_deal, vragen(3, 4)) == (409, "boompje_finished")

    sheet = boompje.after(record_deal, vragen(3, 4)).view()
    assert (sheet["status"], sheet["deals"], sheet["warnings"], sheet["next_deal"]) == ("finished", 2, [], None)
    assert boompje.refused(record_deal, vragen(3, 4)) == (409, "boompje_finished")
