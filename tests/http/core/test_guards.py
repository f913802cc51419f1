"""Safety that must not rest on a programmer's memory."""

from datetime import date
from types import SimpleNamespace

import pytest
from msgspec.structs import asdict

from domain.core.mentions import boompjes_named, members_named
from domain.core.refusals import Forbidden
from domain.season.title import TiebreakPostponed
from service.core.credentials import Caller
from service.core.rights import Right, needs
from service.topics.season import SEASON
from tests.journal.test_season_topics import ROWS

RECORDS = [SEASON.mapper.to_domain_event(row) for row in ROWS]


def test_no_event_changes_the_state_that_it_is_folded_onto():
    for count in range(1, len(RECORDS)):
        live, untouched = (SEASON.evolve(None, RECORDS[:count]) for _ in range(2))
        SEASON.evolve(live, RECORDS[count : count + 1])
        assert asdict(live) == asdict(untouched)


def test_an_events_members_are_found_by_type_whatever_the_field_is_called():
    postponed = TiebreakPostponed(leaders=(1, 5), date=date(2027, 7, 5), boompjes=(9,))
    assert (members_named(postponed), boompjes_named(postponed)) == ({1, 5}, {9})
    assert members_named(RECORDS[0].data) == set()  # a tariff has a price called `lost`


def test_a_table_pass_is_held_against_the_boompje_wherever_that_parameter_stands():
    @needs(Right.TABLE)
    def operation(access, line, boompje):
        return line

    access = SimpleNamespace(caller=Caller("table", "table", boompje=2))
    assert operation(access, 7, 2) == 7
    with pytest.raises(Forbidden):
        operation(access, 2, 7)
    with pytest.raises(TypeError, match="names no boompje"):
        needs(Right.TABLE)(lambda access, line: line)
